// Kernels that solve resting contacts. See all_kernels.cpp.

#if HWY_TARGET == HWY_AVX2 && HWY_TARGET != HWY_STATIC_TARGET
// Whole bodies are loaded and transposed, which takes a third of the time of four gathers.
HWY_INLINE V load_two(const Body* bodies, const Index* which) {
  const hn::Half<Floats> half;
  return hn::Combine(Floats(), hn::Load(half, &bodies[which[4]].velocity.x),
                     hn::Load(half, &bodies[which[0]].velocity.x));
}

HWY_INLINE void load(const Body* bodies, const Index* which, V& vx, V& vy, V& x, V& y) {
  const V even_0 = load_two(bodies, which);
  const V odd_0 = load_two(bodies, which + 1);
  const V even_1 = load_two(bodies, which + 2);
  const V odd_1 = load_two(bodies, which + 3);
  const V even_velocity = hn::InterleaveLower(Floats(), even_0, even_1);
  const V odd_velocity = hn::InterleaveLower(Floats(), odd_0, odd_1);
  const V even_moved = hn::InterleaveUpper(Floats(), even_0, even_1);
  const V odd_moved = hn::InterleaveUpper(Floats(), odd_0, odd_1);
  vx = hn::InterleaveLower(Floats(), even_velocity, odd_velocity);
  vy = hn::InterleaveUpper(Floats(), even_velocity, odd_velocity);
  x = hn::InterleaveLower(Floats(), even_moved, odd_moved);
  y = hn::InterleaveUpper(Floats(), even_moved, odd_moved);
}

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
HWY_INLINE void load(const Body* bodies, const Index* which, V& vx, V& vy, V& x, V& y) {
  std::array<std::array<float, kBlock>, 4> parts;
  for (Index k = 0; k < lanes(); ++k) {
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
    load(bodies, &block.a[k], avx, avy, ax, ay);
    load(bodies, &block.b[k], bvx, bvy, bx, by);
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
