// The vector type of one build of the kernels, and its helpers. See all_kernels.cpp.
// Kernels keep to operations that IEEE 754 rounds exactly: no MulAdd, and no approximations.

using Floats = hn::CappedTag<float, kMostLanes>;
using Words = hn::RebindToUnsigned<Floats>;
using Integers = hn::RebindToSigned<Floats>;
using WordMask = hn::Mask<Words>;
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

template <class Column>
HWY_INLINE VU words(const Column& column, std::size_t i) {
  return hn::LoadU(Words(), &column[i]);
}

#if HWY_TARGET == HWY_AVX2 && HWY_TARGET != HWY_STATIC_TARGET
/// `column[which[k]]` in each lane k. On many processors this beats the gather instruction.
template <class T>
HWY_INLINE auto picked(const T* column, const Index* which) {
  const hn::Rebind<T, Floats> tag;
  const auto four = [&](const Index* from) HWY_ATTR {
    auto values = hn::Set(hn::Half<decltype(tag)>(), column[from[0]]);
    values = hn::InsertLane(values, 1, column[from[1]]);
    values = hn::InsertLane(values, 2, column[from[2]]);
    return hn::InsertLane(values, 3, column[from[3]]);
  };
  return hn::Combine(tag, four(which + 4), four(which));
}

/// Turns the four vectors' lanes into their halves: 0 and 4 go to `a`, 1 and 5 to `b`, and so on.
/// Doing it again turns them back.
HWY_INLINE void transpose(V& a, V& b, V& c, V& d) {
  const V even_low = hn::InterleaveLower(Floats(), a, c);
  const V odd_low = hn::InterleaveLower(Floats(), b, d);
  const V even_high = hn::InterleaveUpper(Floats(), a, c);
  const V odd_high = hn::InterleaveUpper(Floats(), b, d);
  a = hn::InterleaveLower(Floats(), even_low, odd_low);
  b = hn::InterleaveUpper(Floats(), even_low, odd_low);
  c = hn::InterleaveLower(Floats(), even_high, odd_high);
  d = hn::InterleaveUpper(Floats(), even_high, odd_high);
}

/// Reads the four words from the `First` on of `items[which[k]]` into lane k of four vectors.
template <std::size_t First, class Item>
HWY_INLINE void load_four(const Item* items, const Index* which, V& a, V& b, V& c, V& d) {
  const auto two = [&](Index k) HWY_ATTR {
    const hn::Half<Floats> half;
    return hn::Combine(Floats(),
                       hn::Load(half, reinterpret_cast<const float*>(items + which[k + 4]) + First),
                       hn::Load(half, reinterpret_cast<const float*>(items + which[k]) + First));
  };
  a = two(0);
  b = two(1);
  c = two(2);
  d = two(3);
  transpose(a, b, c, d);
}

template <std::size_t First, class Item>
HWY_INLINE void store_four(V a, V b, V c, V d, Item* items, const Index* which) {
  const auto two = [&](V both, Index k) HWY_ATTR {
    const hn::Half<Floats> half;
    hn::Store(hn::LowerHalf(half, both), half, reinterpret_cast<float*>(items + which[k]) + First);
    hn::Store(hn::UpperHalf(half, both), half,
              reinterpret_cast<float*>(items + which[k + 4]) + First);
  };
  transpose(a, b, c, d);
  two(a, 0);
  two(b, 1);
  two(c, 2);
  two(d, 3);
}
#else
template <class T>
HWY_INLINE auto picked(const T* column, const Index* which) {
  std::array<T, kBlock> values;
  for (Index k = 0; k < lanes(); ++k) {
    values[k] = column[which[k]];
  }
  return hn::LoadU(hn::Rebind<T, Floats>(), values.data());
}

template <std::size_t First, class Item>
HWY_INLINE void load_four(const Item* items, const Index* which, V& a, V& b, V& c, V& d) {
  std::array<float, 4 * kBlock> parts;
  for (Index k = 0; k < lanes(); ++k) {
    std::memcpy(&parts[4 * k], reinterpret_cast<const float*>(items + which[k]) + First,
                4 * sizeof(float));
  }
  hn::LoadInterleaved4(Floats(), parts.data(), a, b, c, d);
}

template <std::size_t First, class Item>
HWY_INLINE void store_four(V a, V b, V c, V d, Item* items, const Index* which) {
  std::array<float, 4 * kBlock> parts;
  hn::StoreInterleaved4(a, b, c, d, Floats(), parts.data());
  for (Index k = 0; k < lanes(); ++k) {
    std::memcpy(reinterpret_cast<float*>(items + which[k]) + First, &parts[4 * k],
                4 * sizeof(float));
  }
}
#endif

constexpr std::array<Index, kBlock> kInOrder{0, 1, 2, 3, 4, 5, 6, 7};

/// `first` and the numbers after it. Highway 1.0's `Iota` stalls on a round trip through memory.
HWY_INLINE VU counting(Index first) {
  return hn::Add(words(kInOrder, 0), all_words(first));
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

HWY_INLINE WordMask for_words(hn::Mask<Floats> mask) {
  return hn::RebindMask(Words(), mask);
}

HWY_INLINE hn::Mask<Floats> for_floats(WordMask mask) {
  return hn::RebindMask(Floats(), mask);
}

HWY_INLINE WordMask is_zero(VU value) {
  return hn::Eq(value, all_words(0));
}

/// Compares as signed numbers, which takes one instruction.
HWY_INLINE WordMask more_than(VU value, VU other) {
  return hn::RebindMask(Words(),
                        hn::Gt(hn::BitCast(Integers(), value), hn::BitCast(Integers(), other)));
}

/// The lanes of the vector at `k` that are among the first `count`.
HWY_INLINE WordMask before(Index count, Index k) {
  return more_than(all_words(count - k), counting(0));
}

HWY_INLINE Index mask_bits(WordMask mask) {
  std::array<std::uint8_t, 8> bits;
  hn::StoreMaskBits(Words(), mask, bits.data());
  return bits[0];
}

/// The bit for a place in a block, or the one after them all.
HWY_INLINE VU bit_at(VU place) {
  return all_words(1) << hn::Min(place, all_words(kBlock));
}

/// For each byte, the places of its set bits.
alignas(64) constexpr auto kSetBits = [] {
  std::array<std::array<std::uint8_t, kBlock>, 256> table{};
  for (unsigned bits = 0; bits < table.size(); ++bits) {
    unsigned found = 0;
    for (std::uint8_t bit = 0; bit < kBlock; ++bit) {
      if ((bits >> bit & 1U) != 0) {
        table[bits][found++] = bit;
      }
    }
  }
  return table;
}();

HWY_INLINE void put_lanes(VU /*lanes*/, std::size_t /*i*/) {}

template <class Vector, class Column, class... More>
HWY_INLINE void put_lanes(VU which, std::size_t i, Vector value, Column& column, More&&... more) {
  const hn::DFromV<Vector> tag;
  hn::StoreU(hn::TableLookupLanes(value, hn::IndicesFromVec(tag, which)), tag, &column[i]);
  put_lanes(which, i, more...);
}

/// Takes vectors, each followed by a column. Writes the `wanted` lanes of each to its column from
/// `i` on, and returns how many there are. GCC copies the table of Highway 1.0's `CompressStore`
/// at every call.
template <class... VectorsAndColumns>
HWY_INLINE Index pack(WordMask wanted, std::size_t i, VectorsAndColumns&&... more) {
  const hn::Rebind<std::uint8_t, Floats> bytes;
  const Index bits = mask_bits(wanted);
  put_lanes(hn::PromoteTo(Words(), hn::LoadU(bytes, kSetBits[bits].data())), i, more...);
  return static_cast<Index>(hwy::PopCount(bits));
}

/// Adds the `wanted` lanes of the vector at `k`, of which there seldom are any.
HWY_INLINE void pick_rare(WordMask wanted, Index k, Index count, Picks& picks) {
  if (HWY_UNLIKELY(!hn::AllFalse(Words(), wanted))) {
    picks.count += pack(hn::And(wanted, before(count, k)), picks.count, counting(k), picks.places);
  }
}
