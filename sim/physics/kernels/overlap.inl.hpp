// Kernels that find overlapping circles. See all_kernels.cpp.
//
// Nearly every circle has its neighbours in one block of each of two runs. A first loop tests those
// blocks without a branch, and notes the circles that found something or have longer runs. A
// second loop lists the pairs.

constexpr Index kTestedAtOnce = 16 * kBlock;

/// A finding is the bits of the first block, then those of the second, then this.
constexpr Index kLongRuns = 1U << 31U;

/// Lists the places of the first `count` findings that are not zero.
HWY_INLINE std::span<const Index> not_zero(const Index* findings, Index count, Index* places) {
  Index found = 0;
  for (Index first = 0; first < count; first += kBlock) {
    Index bits = 0;
    for (Index k = 0; k < kBlock; k += lanes()) {
      const auto zero = hn::Eq(hn::LoadU(Words(), findings + first + k), all_words(0));
      bits |= mask_bits(hn::RebindMask(Floats(), hn::Not(zero))) << k;
    }
    found += write_set(within(bits, count - first), first, places + found);
  }
  return {places, found};
}

/// A bit for each circle of a block that overlaps the circle given.
HWY_INLINE Index overlap_bits(const Discs& circles, std::size_t first, V x, V y, V radius) {
  Index bits = 0;
  for (Index k = 0; k < kBlock; k += lanes()) {
    const V dx = hn::Sub(x, at(circles.x, first + k));
    const V dy = hn::Sub(y, at(circles.y, first + k));
    const V sum = hn::Add(radius, at(circles.radius, first + k));
    bits |= mask_bits(hn::Lt(dot2(dx, dy, dx, dy), hn::Mul(sum, sum))) << k;
  }
  return bits;
}

HWY_INLINE Index test_two(const Discs& circles, const Discs& probes, std::size_t i, Span one,
                          Span two) {
  const V x = all(probes.x[i]);
  const V y = all(probes.y[i]);
  const V radius = all(probes.radius[i]);
  const Index longer = ((kBlock - one.size()) | (kBlock - two.size())) & kLongRuns;
  return overlap_bits(circles, one.begin, x, y, radius) |
         overlap_bits(circles, two.begin, x, y, radius) << kBlock | longer;
}

HWY_INLINE void list_two(Index i, Index bits, Span one, Span two, PairList& out) {
  write_pairs(i, within(bits, one.size()), one.begin, out);
  write_pairs(i, within(bits >> kBlock, two.size()), two.begin, out);
}

HWY_INLINE void list_run(const Discs& circles, const Discs& probes, Index i, Span run,
                         PairList& out) {
  for (Index first = run.begin; first < run.end; first += kBlock) {
    const Index bits =
        overlap_bits(circles, first, all(probes.x[i]), all(probes.y[i]), all(probes.radius[i]));
    write_pairs(i, within(bits, run.end - first), first, out);
  }
}

bool sweep(GridView grid, Discs circles, Span span, Index limit, PairList& out) {
  const Index* starts = grid.starts;
  std::array<Index, kTestedAtOnce> findings{};
  std::array<Index, kTestedAtOnce> places;
  bool cut = false;
  for (Index first = span.begin; first < span.end; first += kTestedAtOnce) {
    const Index count = HWY_MIN(kTestedAtOnce, span.end - first);
    std::array<Index, kTestedAtOnce> here;
    std::array<Index, kTestedAtOnce> below;
    for (Index k = 0; k < count; k += lanes()) {
      VU cell;
      VU line;
      locate(grid, at(circles.x, first + k), at(circles.y, first + k), cell, line);
      put_words(hn::Add(line_key(grid, line, 0), cell), here, k);
      put_words(hn::Add(line_key(grid, line, 1), cell), below, k);
    }
    // A circle can touch others two cells away along a line, and one line away.
    const auto own = [&](Index k) { return Span{first + k + 1, (starts + here[k])[3]}; };
    const auto next = [&](Index k) {
      return Span{(starts + below[k])[-2], (starts + below[k])[3]};
    };

    for (Index k = 0; k < count; ++k) {
      findings[k] = test_two(circles, circles, first + k, own(k), next(k));
    }
    for (const Index k : not_zero(findings.data(), count, places.data())) {
      const Index i = first + k;
      if (HWY_LIKELY(findings[k] < kLongRuns)) {
        list_two(i, findings[k], own(k), next(k), out);
        continue;
      }
      for (const Span run : {own(k), next(k)}) {
        cut |= run.size() > limit;
        list_run(circles, circles, i, run.first(limit), out);
      }
    }
  }
  return cut;
}

void probe(GridView grid, Discs circles, Discs probes, Span span, PairList& out) {
  const Index* starts = grid.starts;
  std::array<Index, kTestedAtOnce> findings{};
  std::array<Index, kTestedAtOnce> places;
  for (Index first = span.begin; first < span.end; first += kTestedAtOnce) {
    const Index count = HWY_MIN(kTestedAtOnce, span.end - first);
    std::array<std::array<Index, kTestedAtOnce>, 4> ends;  // the keys at both ends of two runs
    std::array<Index, kTestedAtOnce> tall;                 // `kLongRuns` if there are more
    for (Index k = 0; k < count; k += lanes()) {
      const V x = at(probes.x, first + k);
      const V y = at(probes.y, first + k);
      const V half = hn::Add(at(probes.radius, first + k), all(grid.reach));
      VU first_cell;
      VU first_line;
      VU last_cell;
      VU last_line;
      locate(grid, hn::Sub(x, half), hn::Sub(y, half), first_cell, first_line);
      locate(grid, hn::Add(x, half), hn::Add(y, half), last_cell, last_line);
      for (Index line = 0; line < 2; ++line) {
        const VU key = line_key(grid, first_line, line);
        put_words(hn::Add(key, first_cell), ends[2 * line], k);
        put_words(hn::Add(key, last_cell), ends[2 * line + 1], k);
      }
      const VU more = hn::Min(hn::ShiftRight<1>(hn::Sub(last_line, first_line)), all_words(1));
      put_words(hn::ShiftLeft<31>(more), tall, k);
    }
    const auto one = [&](Index k) { return Span{starts[ends[0][k]], (starts + ends[1][k])[1]}; };
    const auto two = [&](Index k) { return Span{starts[ends[2][k]], (starts + ends[3][k])[1]}; };

    for (Index k = 0; k < count; ++k) {
      findings[k] = test_two(circles, probes, first + k, one(k), two(k)) | tall[k];
    }
    for (const Index k : not_zero(findings.data(), count, places.data())) {
      const Index i = first + k;
      if (HWY_LIKELY(findings[k] < kLongRuns)) {
        list_two(i, findings[k], one(k), two(k), out);
        continue;
      }
      const CellRange range =
          grid.cells(Box::around(probes.place(i), probes.radius[i] + grid.reach));
      for (Index line = range.first_line; line <= range.last_line; ++line) {
        list_run(circles, probes, i, grid.run(range, line), out);
      }
    }
  }
}
