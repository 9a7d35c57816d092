// Kernels that find overlapping boxes in a grid. See all_kernels.cpp.
//
// How many overlaps a box has cannot be foreseen, so they are listed without a branch.

/// Bits for the footprints, from `begin` on, that a box overlaps.
struct Findings {
  static constexpr Index kSize = 4 * kBatch;
  std::array<Index, kSize + kBlock> who, begin, bits;
  Index count = 0;
};

/// Empties `findings` into `out`. Each pass lists the lowest bit of every finding.
void list_pairs(Findings& findings, PairList& out) {
  for (Index count = std::exchange(findings.count, 0); count > 0;) {
    out.make_room(count);
    Index* firsts = &out.a[out.count];
    Index* seconds = &out.b[out.count];
    out.count += count;
    Index left = 0;
    for (Index k = 0; k < count; k += lanes()) {
      const VU who = words(findings.who, k);
      const VU begin = words(findings.begin, k);
      const VU bits = words(findings.bits, k);
      const VU rest = hn::And(bits, hn::Sub(bits, all_words(1)));
      // The exponent of a power of two is the place of its bit.
      const V lowest = hn::ConvertTo(Floats(), hn::BitCast(Integers(), hn::Xor(bits, rest)));
      const VU place = hn::Sub(hn::ShiftRight<23>(hn::BitCast(Words(), lowest)), all_words(127));
      put_words(who, firsts, k);
      put_words(hn::Add(begin, place), seconds, k);
      left += pack(hn::AndNot(is_zero(rest), before(count, k)), left, who, findings.who, begin,
                   findings.begin, rest, findings.bits);
    }
    count = left;
  }
}

/// A bit for each footprint of the block at `first` that a box overlaps.
HWY_INLINE Index block_bits(const Index* lows, const Index* highs, std::size_t first, VU low,
                            VU high) {
  Index bits = 0;
  for (Index k = 0; k < kBlock; k += lanes()) {
    bits |= mask_bits(overlap(low, high, words(lows, first + k), words(highs, first + k))) << k;
  }
  return bits;
}

/// A pass over all balls moves steadily through memory, but too unevenly for the processor to see.
constexpr Index kFetchAhead = 1024;

HWY_INLINE void fetch_ahead(Stream subjects, std::size_t first) {
  // It may be past the end, where a prefetch is harmless but a pointer may not be formed.
  const std::uintptr_t address = subjects.address + (first + kFetchAhead) * subjects.size;
  __builtin_prefetch(reinterpret_cast<const void*>(address));  // NOLINT(performance-no-int-to-ptr)
}

/// For each box of a batch, a run of footprints, and bits for the first `tested` of those.
struct Runs {
  Column begin, end, bits;
};

/// A batch of boxes that look for footprints.
struct Seekers {
  const Index* ball;
  const Index* ignored;  // if not null, neither this ball nor the seeker itself is wanted
  const Index* low;
  const Index* high;
  Index count;
  Index limit;          // on the footprints seen in a run, and as many again for every `stretch`
  Index stretch_steps;  // of the box's length

  [[nodiscard]] Span seen(Index k, Span run) const {
    const Index size = high[k] - low[k];
    const std::uint64_t stretches = HWY_MAX(size & 0xFFFF, size >> 16U) / stretch_steps;
    return run.first(static_cast<Index>(HWY_MIN(limit * (stretches + 1), kNoLimit)));
  }
};

/// Four cells, in steps.
HWY_INLINE Index stretch_of(const GridView& grid, const Footprints& prints) {
  return static_cast<Index>(4 * prints.steps_per_unit / grid.cells_per_unit) + 1;
}

/// Lists the rest of a long run, from its `done`th footprint on.
void seek_on(const Footprints& prints, const Seekers& seekers, Index k, Span run, Index done,
             Findings& findings, PairList& out) {
  run = seekers.seen(k, run);
  for (Index first = run.begin + done; first < run.end; first += kBlock) {
    if (findings.count >= Findings::kSize - kBatch) {
      list_pairs(findings, out);
    }
    const auto bit = [](Index place) { return 1U << HWY_MIN(place, kBlock); };
    Index bits = block_bits(prints.low.data(), prints.high.data(), first, all_words(seekers.low[k]),
                            all_words(seekers.high[k])) &
                 (bit(run.end - first) - 1);
    if (seekers.ignored != nullptr) {
      bits &= ~(bit(seekers.ball[k] - first) | bit(seekers.ignored[k] - first));
    }
    findings.who[findings.count] = seekers.ball[k];
    findings.begin[findings.count] = first;
    findings.bits[findings.count] = bits;
    findings.count += bits != 0 ? 1 : 0;
  }
}

/// Adds the runs' findings, and searches on in those longer than `tested`. Returns whether the
/// limit hid any.
HWY_INLINE bool take_in(const Footprints& prints, const Seekers& seekers, const Runs& runs,
                        Index tested, Findings& findings, PairList& out) {
  if (findings.count + seekers.count > Findings::kSize) {
    list_pairs(findings, out);
  }
  Picks longer;
  Index found = findings.count;
  for (Index k = 0, count = seekers.count; k < count; k += lanes()) {
    const VU begin = words(runs.begin, k);
    const VU length = hn::IfThenElseZero(before(count, k), hn::Sub(words(runs.end, k), begin));
    const VU ball = words(seekers.ball, k);
    VU bits = hn::And(words(runs.bits, k), hn::Sub(bit_at(length), all_words(1)));
    if (seekers.ignored != nullptr) {
      bits = hn::AndNot(
          hn::Or(bit_at(hn::Sub(ball, begin)), bit_at(hn::Sub(words(seekers.ignored, k), begin))),
          bits);
    }
    found += pack(more_than(bits, all_words(0)), found, ball, findings.who, begin, findings.begin,
                  bits, findings.bits);
    pick_rare(more_than(length, all_words(tested)), k, count, longer);
  }
  findings.count = found;
  bool cut = false;
  for (const Index k : longer.view()) {
    const Span run{runs.begin[k], runs.end[k]};
    cut |= run.size() > seekers.limit;
    seek_on(prints, seekers, k, run, tested, findings, out);
  }
  return cut;
}

bool sweep(GridView grid, const Footprints& prints, Span span, Index limit, PairList& out) {
  constexpr Index kNearest = 5;  // in its own line, few boxes have more within reach
  const Index* all_lows = prints.low.data();
  const Index* all_highs = prints.high.data();
  const Index* lows = all_lows + span.begin;
  const Index* highs = all_highs + span.begin;
  const Index count = span.size();
  Column balls, here, below;
  Runs own, next;
  for (Index k = 0; k < count; k += lanes()) {
    VU cell, line;
    split_home(words(prints.home, span.begin + k), cell, line);
    put_words(hn::Add(line_key(grid, line, 0), cell), here, k);
    put_words(hn::Add(line_key(grid, line, 1), cell), below, k);
    put_words(counting(span.begin + k), balls, k);
    put_words(counting(span.begin + k + 1), own.begin, k);
    VU bits = all_words(0);
    for (Index step = 0; step < kNearest; ++step) {
      const WordMask met = overlap(words(lows, k), words(highs, k), words(lows, k + 1 + step),
                                   words(highs, k + 1 + step));
      bits = hn::Or(bits, hn::IfThenElseZero(met, all_words(1U << step)));
    }
    put_words(bits, own.bits, k);
  }
  // A box can touch others two cells away along a line, and one line away.
  const Index* starts = grid.starts;
  const Stream subjects = prints.subjects;
  for (std::size_t k = 0; k < count; ++k) {
    const Index first = (starts + below[k])[-2];
    next.end[k] = (starts + below[k])[3];
    own.end[k] = (starts + here[k])[3];
    next.begin[k] = first;
    fetch_ahead(subjects, first);
    next.bits[k] = block_bits(all_lows, all_highs, first, all_words(lows[k]), all_words(highs[k]));
  }
  const Seekers seekers{balls.data(), nullptr, lows, highs, count, limit, stretch_of(grid, prints)};
  Findings findings;
  bool cut = take_in(prints, seekers, own, kNearest, findings, out);
  cut |= take_in(prints, seekers, next, kBlock, findings, out);
  list_pairs(findings, out);
  return cut;
}

constexpr Index kMostLines = 3;

/// Most paths span no more than `Lines`, so that many are searched for all of them.
template <Index Lines>
HWY_INLINE void probe(GridView grid, const Footprints& prints, const Paths& paths,
                      const Index* ignored, Index limit, PairList& out) {
  const Boxes boxes = paths.boxes();
  const Index count = paths.count;
  Column lows, highs;
  std::array<Column, kMostLines> first_keys, end_keys;
  Picks tall;
  for (Index k = 0; k < count; k += lanes()) {
    VU low, high, first_cell, first_line, last_cell, last_line;
    footprint(boxes, k, prints.steps_per_unit, low, high);
    corner_cells(grid, boxes, k, grid.reach, first_cell, first_line, last_cell, last_line);
    put_words(low, lows, k);
    put_words(high, highs, k);
    const VU more_lines = hn::Sub(last_line, first_line);
    const VU cells = hn::Add(hn::Sub(last_cell, first_cell), all_words(1));
    const VU top = hn::Add(line_key(grid, first_line, 0), first_cell);
    for (Index line = 0; line < Lines; ++line) {
      // A line that is not needed gets an empty run in the first, which no other thread writes.
      const WordMask spare = more_than(all_words(line), more_lines);
      const VU key = hn::Add(line_key(grid, first_line, line), first_cell);
      put_words(hn::IfThenElse(spare, top, key), first_keys[line], k);
      put_words(hn::IfThenElse(spare, top, hn::Add(key, cells)), end_keys[line], k);
    }
    pick_rare(more_than(more_lines, all_words(Lines - 1)), k, count, tall);
  }

  const Index* all_lows = prints.low.data();
  const Index* all_highs = prints.high.data();
  const Index* starts = grid.starts;
  const Stream subjects = prints.subjects;
  std::array<Runs, kMostLines> runs;
  for (std::size_t k = 0; k < count; ++k) {
    const VU low = all_words(lows[k]);
    const VU high = all_words(highs[k]);
    for (Index line = 0; line < Lines; ++line) {
      const Index first = starts[first_keys[line][k]];
      runs[line].end[k] = starts[end_keys[line][k]];
      runs[line].begin[k] = first;
      runs[line].bits[k] = block_bits(all_lows, all_highs, first, low, high);
      if (line == 1) {
        fetch_ahead(Stream(starts), first_keys[line][k]);
        fetch_ahead(Stream(all_lows), first);
        fetch_ahead(Stream(all_highs), first);
        fetch_ahead(subjects, first);
      }
    }
  }

  const Seekers seekers{paths.ball.data(),       ignored, lows.data(), highs.data(), count, limit,
                        stretch_of(grid, prints)};
  Findings findings;
  for (const Runs& line : std::span(runs).first(Lines)) {
    take_in(prints, seekers, line, kBlock, findings, out);
  }
  for (const Index k : tall.view()) {
    const Vec middle{paths.x[k], paths.y[k]};
    const Vec half{paths.half_width[k] + grid.reach, paths.half_height[k] + grid.reach};
    const CellRange range = grid.cells({middle - half, middle + half});
    for (Index line = range.first_line + Lines; line <= range.last_line; ++line) {
      seek_on(prints, seekers, k, grid.run(range, line), 0, findings, out);
    }
  }
  list_pairs(findings, out);
}

void probe_balls(GridView grid, const Footprints& prints, const Paths& paths, Index limit,
                 PairList& out) {
  probe<kMostLines>(grid, prints, paths, paths.ignored.data(), limit, out);
}

void probe_pieces(GridView grid, const Footprints& prints, const Paths& paths, PairList& out) {
  probe<2>(grid, prints, paths, nullptr, kNoLimit, out);
}
