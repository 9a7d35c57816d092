// The vector type of one build of the kernels, and its helpers. See all_kernels.cpp.
// Kernels keep to operations that IEEE 754 rounds exactly: no MulAdd, and no approximations.

using Floats = hn::CappedTag<float, kMostLanes>;
using Words = hn::RebindToUnsigned<Floats>;
using V = hn::Vec<Floats>;
using VU = hn::Vec<Words>;

HWY_INLINE Index lanes() {
  return static_cast<Index>(hn::Lanes(Floats()));
}

HWY_INLINE V all(float value) {
  return hn::Set(Floats(), value);
}

HWY_INLINE VU all_words(Index value) {
  return hn::Set(Words(), value);
}

template <class Column>
HWY_INLINE V at(const Column& column, std::size_t i) {
  return hn::LoadU(Floats(), &column[i]);
}

template <class Column>
HWY_INLINE void put(V value, Column&& column, std::size_t i) {
  hn::StoreU(value, Floats(), &column[i]);
}

template <class Column>
HWY_INLINE void put_words(VU value, Column&& column, std::size_t i) {
  hn::StoreU(value, Words(), &column[i]);
}

/// `column[which[k]]` in each lane k. On many processors this beats the gather instruction.
HWY_INLINE V picked(const float* column, const Index* which) {
  std::array<float, kBlock> values;
  for (Index k = 0; k < lanes(); ++k) {
    values[k] = column[which[k]];
  }
  return at(values, 0);
}

HWY_INLINE V dot2(V ax, V ay, V bx, V by) {
  return hn::Add(hn::Mul(ax, bx), hn::Mul(ay, by));
}

/// `base + rate * time`, rounded twice.
HWY_INLINE V advanced(V base, V rate, V time) {
  return hn::Add(base, hn::Mul(rate, time));
}

// Min and Max choose between 0 and -0 differently on each processor; these two do not.
HWY_INLINE V at_least(V value, V low) {
  return hn::IfThenElse(hn::Lt(value, low), low, value);
}

HWY_INLINE V at_most(V value, V high) {
  return hn::IfThenElse(hn::Gt(value, high), high, value);
}

HWY_INLINE Index mask_bits(hn::Mask<Floats> mask) {
  std::array<std::uint8_t, 8> bits;
  hn::StoreMaskBits(Floats(), mask, bits.data());
  return bits[0];
}

/// Keeps the bits of a block that begins `left` before the end of its run.
HWY_INLINE Index within(Index bits, Index left) {
  return bits & ((1U << HWY_MIN(left, kBlock)) - 1);
}

/// Writes `first` plus the place of each set bit, and returns how many there are.
HWY_INLINE Index write_set(Index bits, Index first, Index* out) {
  const hn::Rebind<std::uint8_t, Floats> bytes;
  for (Index k = 0; k < kBlock; k += lanes()) {
    const VU places = hn::PromoteTo(Words(), hn::LoadU(bytes, &kSetBits[bits][k]));
    put_words(hn::Add(places, all_words(first)), out, k);
  }
  return static_cast<Index>(hwy::PopCount(bits));
}

/// Pairs `one` with `first` plus the place of each set bit.
HWY_INLINE void write_pairs(Index one, Index bits, Index first, PairList& out) {
  out.make_room();
  const Index count = out.count;
  Index* others = &out.b[count];
  for (Index k = 0; k < kBlock; k += lanes()) {
    put_words(all_words(one), out.a, count + k);
  }
  out.count = count + write_set(bits, first, others);
}
