// Kernels that solve resting contacts. See all_kernels.cpp.

void measure(const Course* courses, const Handle* handles, Pairs pairs, Gaps& out) {
  for (Index k = 0; k < pairs.count; k += lanes()) {
    V ax, ay, avx, avy, radius_a, bx, by, bvx, bvy, radius_b, clock;
    VU state_a, state_b;
    load_all(courses, pairs.a + k, ax, ay, avx, avy, radius_a, clock, state_a);
    load_all(courses, pairs.b + k, bx, by, bvx, bvy, radius_b, clock, state_b);
    const VU handle_a = picked(handles, pairs.a + k);
    const VU handle_b = picked(handles, pairs.b + k);
    const WordMask swap =
        hn::Or(for_words(hn::Lt(radius_b, radius_a)),
               hn::And(for_words(hn::Eq(radius_b, radius_a)), more_than(handle_a, handle_b)));
    const VU a = words(pairs.a, k);
    const VU b = words(pairs.b, k);
    put_words(hn::IfThenElse(swap, b, a), out.a, k);
    put_words(hn::IfThenElse(swap, a, b), out.b, k);
    put_words(hn::IfThenElse(swap, handle_b, handle_a), out.handle_a, k);
    put_words(hn::IfThenElse(swap, handle_a, handle_b), out.handle_b, k);
    put_words(hn::And(state_a, state_b), out.both_flags, k);

    const V sign = hn::IfThenElse(for_floats(swap), all(-1), all(1));
    const V x = hn::Sub(bx, ax);
    const V y = hn::Sub(by, ay);
    const V vx = hn::Sub(avx, bvx);
    const V vy = hn::Sub(avy, bvy);
    const V distance = hn::Sqrt(dot2(x, y, x, y));
    const V inverse =
        hn::IfThenElseZero(hn::Gt(distance, all(kLeastDistance)), hn::Div(all(1), distance));
    const V larger = hn::Max(radius_a, radius_b);
    put(hn::Mul(hn::Mul(x, sign), inverse), out.nx, k);
    put(hn::Mul(hn::Mul(y, sign), inverse), out.ny, k);
    put(hn::Sub(distance, hn::Add(radius_a, radius_b)), out.gap, k);
    put(hn::Mul(dot2(x, y, vx, vy), inverse), out.approach, k);
    put(dot2(vx, vy, vx, vy), out.speed_squared, k);
    put(hn::Div(hn::Mul(larger, larger), dot2(radius_a, radius_b, radius_a, radius_b)), out.share,
        k);
  }
}

Index take_marked(Index* marks, Span span, Index* out) {
  Index count = 0;
  for (Index i = span.begin; i < span.end; i += lanes()) {
    count +=
        pack(hn::AndNot(is_zero(words(marks, i)), before(span.end, i)), count, counting(i), out);
    put_words(all_words(0), marks, i);
  }
  return count;
}

void advance(Body* bodies, Members& members, float seconds) {
  const Index* balls = members.ball.data();
  float* before_x = members.before_x.data();
  float* before_y = members.before_y.data();
  for (Index k = 0, count = members.count; k < count; k += lanes()) {
    V vx, vy, x, y;
    load_four<0>(bodies, balls + k, vx, vy, x, y);
    store_four<0>(hn::Add(vx, hn::Sub(vx, at(before_x, k))),
                  hn::Add(vy, hn::Sub(vy, at(before_y, k))), advanced(x, vx, all(seconds)),
                  advanced(y, vy, all(seconds)), bodies, balls + k);
    put(vx, before_x, k);
    put(vy, before_y, k);
  }
}

#if HWY_TARGET == HWY_AVX2 && HWY_TARGET != HWY_STATIC_TARGET
template <class Half>
HWY_INLINE void store_two(Half both, Body* bodies, const Index* which) {
  const hn::Half<hn::Half<Floats>> one;
  hn::StoreU(hn::LowerHalf(one, both), one, &bodies[which[0]].velocity.x);
  hn::StoreU(hn::UpperHalf(one, both), one, &bodies[which[1]].velocity.x);
}

HWY_INLINE void store(V vx, V vy, Body* bodies, const Index* which) {
  const hn::Half<Floats> half;
  const V low = hn::InterleaveLower(Floats(), vx, vy);
  const V high = hn::InterleaveUpper(Floats(), vx, vy);
  store_two(hn::LowerHalf(half, low), bodies, which);
  store_two(hn::LowerHalf(half, high), bodies, which + 2);
  store_two(hn::UpperHalf(half, low), bodies, which + 4);
  store_two(hn::UpperHalf(half, high), bodies, which + 6);
}
#else
HWY_INLINE void store(V vx, V vy, Body* bodies, const Index* which) {
  std::array<std::array<float, kBlock>, 2> parts;
  put(vx, parts[0], 0);
  put(vy, parts[1], 0);
  for (Index k = 0; k < lanes(); ++k) {
    bodies[which[k]].velocity = {parts[0][k], parts[1][k]};
  }
}
#endif

/// How the two bodies of each contact in a block stand.
struct Standing {
  std::array<float, kBlock> avx, avy, bvx, bvy, gap, parting;
};

HWY_INLINE void read_bodies(const ContactBlock& block, const Body* bodies, Standing& out) {
  for (Index k = 0; k < kBlock; k += lanes()) {
    V avx, avy, ax, ay, bvx, bvy, bx, by;
    load_four<0>(bodies, &block.a[k], avx, avy, ax, ay);
    load_four<0>(bodies, &block.b[k], bvx, bvy, bx, by);
    const V nx = at(block.nx, k);
    const V ny = at(block.ny, k);
    put(avx, out.avx, k);
    put(avy, out.avy, k);
    put(bvx, out.bvx, k);
    put(bvy, out.bvy, k);
    put(hn::Add(at(block.gap, k), dot2(hn::Sub(bx, ax), hn::Sub(by, ay), nx, ny)), out.gap, k);
    put(dot2(hn::Sub(bvx, avx), hn::Sub(bvy, avy), nx, ny), out.parting, k);
  }
}

HWY_INLINE void correct_pushes(ContactBlock& block, const Standing& standing, Softness softness,
                               std::array<float, kBlock>& changes) {
  for (Index k = 0; k < kBlock; k += lanes()) {
    // A pair may close an open gap in one substep, and must slowly undo an overlap.
    const V gap = at(standing.gap, k);
    const auto apart = hn::Gt(gap, all(0));
    const V rate =
        hn::IfThenElse(apart, all(softness.substeps_per_second), all(softness.recovery_rate));
    const V allowed = hn::Max(hn::Mul(gap, rate), all(-softness.max_recovery));
    const auto rigid = hn::Or(apart, hn::Eq(at(block.share, k), all(1)));
    const V kept = hn::IfThenElse(rigid, all(1), all(1 - softness.give));
    const V before = at(block.push, k);
    const V wanted = hn::Mul(hn::Sub(hn::Sub(before, at(standing.parting, k)), allowed), kept);
    const V push = hn::IfThenElseZero(hn::Gt(wanted, all(0)), wanted);
    put(push, block.push, k);
    put(hn::Sub(push, before), changes, k);
  }
}

HWY_INLINE void apply(const ContactBlock& block, const Standing& standing,
                      const std::array<float, kBlock>& changes, Body* bodies) {
  for (Index k = 0; k < kBlock; k += lanes()) {
    const V nx = at(block.nx, k);
    const V ny = at(block.ny, k);
    const V for_a = hn::Mul(at(changes, k), at(block.share, k));
    const V for_b = hn::Sub(at(changes, k), for_a);
    store(hn::Sub(at(standing.avx, k), hn::Mul(nx, for_a)),
          hn::Sub(at(standing.avy, k), hn::Mul(ny, for_a)), bodies, &block.a[k]);
    store(advanced(at(standing.bvx, k), nx, for_b), advanced(at(standing.bvy, k), ny, for_b),
          bodies, &block.b[k]);
  }
}

void push(std::span<ContactBlock> blocks, Body* bodies) {
  for (const ContactBlock& block : blocks) {
    Standing standing;
    read_bodies(block, bodies, standing);
    apply(block, standing, block.push, bodies);
  }
}

void solve(std::span<ContactBlock> blocks, Body* bodies, Softness softness) {
  // Three short loops keep the processor busier than one long chain of arithmetic does.
  constexpr std::size_t kAtOnce = 16;
  alignas(32) std::array<Standing, kAtOnce> standings;
  alignas(32) std::array<std::array<float, kBlock>, kAtOnce> changes;
  for (std::size_t first = 0; first < blocks.size(); first += kAtOnce) {
    const std::size_t count = HWY_MIN(kAtOnce, blocks.size() - first);
    for (std::size_t k = 0; k < count; ++k) {
      read_bodies(blocks[first + k], bodies, standings[k]);
    }
    for (std::size_t k = 0; k < count; ++k) {
      correct_pushes(blocks[first + k], standings[k], softness, changes[k]);
    }
    for (std::size_t k = 0; k < count; ++k) {
      apply(blocks[first + k], standings[k], changes[k], bodies);
    }
  }
}
