#include "sim/physics/motion_kernels.hpp"

#include "sim/physics/targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/physics/motion_kernels.cpp"
#include <hwy/foreach_target.h>

#include "sim/physics/lanes_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace ballworld::sim::physics::HWY_NAMESPACE {
namespace {

template <class D>
struct Move {
  using V = hn::Vec<D>;

  static HWY_INLINE V all(float value) { return hn::Set(D(), value); }
  template <class Column>
  static HWY_INLINE V at(const Column& column, Index i) {
    return hn::LoadU(D(), column.data() + i);
  }
  template <class Column>
  static HWY_INLINE void put(V value, Column& column, Index i) {
    hn::StoreU(value, D(), column.data() + i);
  }

  static HWY_INLINE V inside(V place, V radius, float side) {
    return at_least(at_most(place, hn::Sub(all(side), radius)), radius);
  }

  static HWY_INLINE void put_capped(V vx, V vy, BallArrays& balls, Index i) {
    const V squared = dot2(vx, vy, vx, vy);
    const auto over = hn::Gt(squared, all(kMaxSpeed * kMaxSpeed));
    if (HWY_UNLIKELY(!hn::AllFalse(D(), over))) {
      const V scale = hn::IfThenElse(over, hn::Div(all(kMaxSpeed), hn::Sqrt(squared)), all(1));
      vx = hn::Mul(vx, scale);
      vy = hn::Mul(vy, scale);
    }
    put(vx, balls.vx, i);
    put(vy, balls.vy, i);
  }

  static void fly(BallArrays& balls, Span span, Vec zone, float gravity, const std::uint8_t* flags,
                  std::uint8_t held_bits) {
    const hn::RebindToUnsigned<D> du;
    const hn::Rebind<std::uint8_t, D> bytes;
    for (Index i = span.begin; i < span.end; i += lanes(D())) {
      const auto held =
          hn::And(hn::PromoteTo(du, hn::LoadU(bytes, flags + i)), hn::Set(du, held_bits));
      const V gain =
          hn::IfThenElseZero(hn::RebindMask(D(), hn::Eq(held, hn::Zero(du))), all(gravity * kTick));
      const V vx = at(balls.vx, i);
      const V vy = at(balls.vy, i);
      const V radius = at(balls.radius, i);
      const V mean_vy = advanced(vy, gain, all(0.5F));
      put(inside(advanced(at(balls.x, i), vx, all(kTick)), radius, zone.x), balls.x, i);
      put(inside(advanced(at(balls.y, i), mean_vy, all(kTick)), radius, zone.y), balls.y, i);
      put_capped(vx, hn::Add(vy, gain), balls, i);
    }
  }

  static void drift_along(std::vector<float>& place, std::vector<float>& velocity,
                          const std::vector<float>& radius, Span span, float side, float bounce) {
    for (Index i = span.begin; i < span.end; i += lanes(D())) {
      const V speed = at(velocity, i);
      const V moved = advanced(at(place, i), speed, all(kTick));
      const V kept = inside(moved, at(radius, i), side);
      put(kept, place, i);
      put(hn::IfThenElse(hn::Eq(kept, moved), speed, hn::Mul(speed, all(-bounce))), velocity, i);
    }
  }

  static void drift(BallArrays& balls, Span span, Vec zone, float bounce) {
    drift_along(balls.x, balls.vx, balls.radius, span, zone.x, bounce);
    drift_along(balls.y, balls.vy, balls.radius, span, zone.y, bounce);
  }

  static void slow(BallArrays& balls, Span span, float factor) {
    for (Index i = span.begin; i < span.end; i += lanes(D())) {
      put_capped(hn::Mul(at(balls.vx, i), all(factor)), hn::Mul(at(balls.vy, i), all(factor)),
                 balls, i);
    }
  }

  static void glide(GliderArrays& gliders, Span span, float ticks, BallArrays& balls) {
    for (Index i = span.begin; i < span.end; i += lanes(D())) {
      const V leg = at(gliders.leg_ticks, i);
      const V lap = hn::Add(leg, leg);
      V phase = hn::Add(at(gliders.phase, i), all(ticks));
      phase = hn::IfThenElseZero(hn::Lt(phase, lap), phase);
      put(phase, gliders.phase, i);
      const auto outward = hn::Lt(phase, leg);
      const V done = hn::IfThenElse(outward, phase, hn::Sub(lap, phase));
      const V rate = hn::IfThenElse(outward, all(kTicksPerSecond), all(-kTicksPerSecond));
      const V step_x = hn::Div(hn::Sub(at(gliders.x1, i), at(gliders.x0, i)), leg);
      const V step_y = hn::Div(hn::Sub(at(gliders.y1, i), at(gliders.y0, i)), leg);
      put(advanced(at(gliders.x0, i), step_x, done), balls.x, i);
      put(advanced(at(gliders.y0, i), step_y, done), balls.y, i);
      put(hn::Mul(step_x, rate), balls.vx, i);
      put(hn::Mul(step_y, rate), balls.vy, i);
    }
  }

#if HWY_TARGET == HWY_AVX2 && HWY_TARGET != HWY_STATIC_TARGET
  // Whole bodies are loaded and transposed, which takes a third of the time of four gathers.
  static HWY_INLINE V load_two(const Body* bodies, const Index* which) {
    const hn::Half<D> half;
    return hn::Combine(D(), hn::Load(half, &bodies[which[4]].velocity.x),
                       hn::Load(half, &bodies[which[0]].velocity.x));
  }

  static HWY_INLINE void load(const Body* bodies, const Index* which, V& vx, V& vy, V& x, V& y) {
    const V even_0 = load_two(bodies, which);
    const V odd_0 = load_two(bodies, which + 1);
    const V even_1 = load_two(bodies, which + 2);
    const V odd_1 = load_two(bodies, which + 3);
    const V even_velocity = hn::InterleaveLower(D(), even_0, even_1);
    const V odd_velocity = hn::InterleaveLower(D(), odd_0, odd_1);
    const V even_moved = hn::InterleaveUpper(D(), even_0, even_1);
    const V odd_moved = hn::InterleaveUpper(D(), odd_0, odd_1);
    vx = hn::InterleaveLower(D(), even_velocity, odd_velocity);
    vy = hn::InterleaveUpper(D(), even_velocity, odd_velocity);
    x = hn::InterleaveLower(D(), even_moved, odd_moved);
    y = hn::InterleaveUpper(D(), even_moved, odd_moved);
  }

  template <class Half>
  static HWY_INLINE void store_two(Half both, Body* bodies, const Index* which) {
    const hn::Half<hn::Half<D>> one;
    hn::StoreU(hn::LowerHalf(one, both), one, &bodies[which[0]].velocity.x);
    hn::StoreU(hn::UpperHalf(one, both), one, &bodies[which[1]].velocity.x);
  }

  static HWY_INLINE void store(V vx, V vy, Body* bodies, const Index* which) {
    const hn::Half<D> half;
    const V low = hn::InterleaveLower(D(), vx, vy);
    const V high = hn::InterleaveUpper(D(), vx, vy);
    store_two(hn::LowerHalf(half, low), bodies, which);
    store_two(hn::LowerHalf(half, high), bodies, which + 2);
    store_two(hn::UpperHalf(half, low), bodies, which + 4);
    store_two(hn::UpperHalf(half, high), bodies, which + 6);
  }
#else
  static HWY_INLINE void load(const Body* bodies, const Index* which, V& vx, V& vy, V& x, V& y) {
    std::array<std::array<float, kBlock>, 4> parts;
    for (Index k = 0; k < lanes(D()); ++k) {
      const Body& body = bodies[which[k]];
      parts[0][k] = body.velocity.x;
      parts[1][k] = body.velocity.y;
      parts[2][k] = body.moved.x;
      parts[3][k] = body.moved.y;
    }
    vx = at(parts[0], 0);
    vy = at(parts[1], 0);
    x = at(parts[2], 0);
    y = at(parts[3], 0);
  }

  static HWY_INLINE void store(V vx, V vy, Body* bodies, const Index* which) {
    std::array<std::array<float, kBlock>, 2> parts;
    put(vx, parts[0], 0);
    put(vy, parts[1], 0);
    for (Index k = 0; k < lanes(D()); ++k) {
      bodies[which[k]].velocity = {parts[0][k], parts[1][k]};
    }
  }
#endif

  template <bool Correct>
  static HWY_INLINE void pass(std::span<ContactBlock> blocks, Body* bodies, Softness softness) {
    for (ContactBlock& block : blocks) {
      for (Index k = 0; k < kBlock; k += lanes(D())) {
        V avx, avy, ax, ay, bvx, bvy, bx, by;
        load(bodies, &block.a[k], avx, avy, ax, ay);
        load(bodies, &block.b[k], bvx, bvy, bx, by);
        const V nx = at(block.nx, k);
        const V ny = at(block.ny, k);
        const V share = at(block.share, k);
        V change = at(block.push, k);
        if constexpr (Correct) {
          const V gap = hn::Add(at(block.gap, k), dot2(hn::Sub(bx, ax), hn::Sub(by, ay), nx, ny));
          const auto apart = hn::Gt(gap, all(0));
          // The pair may close an open gap in one substep, and must slowly undo an overlap.
          const V rate =
              hn::IfThenElse(apart, all(softness.substeps_per_second), all(softness.recovery_rate));
          const V allowed = at_least(hn::Mul(gap, rate), all(-softness.max_recovery));
          const V surplus = hn::Add(dot2(hn::Sub(bvx, avx), hn::Sub(bvy, avy), nx, ny), allowed);
          const V kept =
              hn::IfThenElse(hn::Or(apart, hn::Eq(share, all(1))), all(1), all(1 - softness.give));
          const V wanted = hn::Mul(hn::Sub(change, surplus), kept);
          const V push = hn::IfThenElseZero(hn::Gt(wanted, all(0)), wanted);
          put(push, block.push, k);
          change = hn::Sub(push, change);
        }
        const V for_a = hn::Mul(change, share);
        const V for_b = hn::Sub(change, for_a);
        store(hn::Sub(avx, hn::Mul(nx, for_a)), hn::Sub(avy, hn::Mul(ny, for_a)), bodies,
              &block.a[k]);
        store(advanced(bvx, nx, for_b), advanced(bvy, ny, for_b), bodies, &block.b[k]);
      }
    }
  }

  static void push(std::span<ContactBlock> blocks, Body* bodies) {
    pass<false>(blocks, bodies, {});
  }

  static void solve(std::span<ContactBlock> blocks, Body* bodies, const Softness& softness) {
    pass<true>(blocks, bodies, softness);
  }

  static constexpr MotionKernels kTable{fly, drift, slow, glide, push, solve};
};

}  // namespace

const MotionKernels* wide_motion() {
  return &Move<WideLanes>::kTable;
}

#if HWY_TARGET == HWY_STATIC_TARGET
const MotionKernels* plain_motion() {
  return &Move<OneLane>::kTable;
}
#endif

}  // namespace ballworld::sim::physics::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ballworld::sim::physics {

HWY_EXPORT(wide_motion);

const MotionKernels& motion_kernels(bool simd) {
  return *(simd ? HWY_DYNAMIC_DISPATCH(wide_motion)() : HWY_STATIC_DISPATCH(plain_motion)());
}

}  // namespace ballworld::sim::physics
#endif
