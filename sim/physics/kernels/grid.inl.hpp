// Kernels that sort discs into a grid. See all_kernels.cpp.

HWY_INLINE VU whole(V value, float last) {
  const V clamped = hn::Min(hn::Max(value, all(0)), all(last));
  return hn::Sub(hn::BitCast(Words(), hn::Add(clamped, all(kRounder))),
                 all_words(std::bit_cast<Index>(kRounder)));
}

/// The arithmetic of `GridView::cells`.
HWY_INLINE void locate(const GridView& grid, V x, V y, VU& cell, VU& line) {
  const V scale = all(grid.cells_per_unit);
  const V along = hn::Mul(hn::Sub(grid.upright ? y : x, all(grid.origin.x)), scale);
  const V across = hn::Mul(hn::Sub(grid.upright ? x : y, all(grid.origin.y)), scale);
  cell = whole(along, grid.last_cell);
  line = whole(hn::Mul(across, all(0.5F)), grid.last_line);
}

/// The key of the first cell in the line that is `further` on from `line`.
HWY_INLINE VU line_key(const GridView& grid, VU line, Index further) {
  const VU start = hn::Mul(hn::Add(line, all_words(further)), all_words(grid.stride));
  return hn::Add(hn::And(start, all_words(grid.wrap)), all_words(GridView::kBorder));
}

HWY_INLINE V ahead(const float* place, const float* velocity, Index i, float lead) {
  return lead == 0 ? at(place, i) : advanced(at(place, i), at(velocity, i), all(lead));
}

HWY_INLINE float least_of(V values) {
  return hn::GetLane(hn::MinOfLanes(Floats(), values));
}

HWY_INLINE float most_of(V values) {
  return hn::GetLane(hn::MaxOfLanes(Floats(), values));
}

Extent survey(const Discs& discs, Span span) {
  V min_x = all(kNever);
  V min_y = min_x;
  V least = min_x;
  V max_x = all(-kNever);
  V max_y = max_x;
  Index i = span.begin;
  for (; i + lanes() <= span.end; i += lanes()) {
    min_x = hn::Min(min_x, at(discs.x, i));
    max_x = hn::Max(max_x, at(discs.x, i));
    min_y = hn::Min(min_y, at(discs.y, i));
    max_y = hn::Max(max_y, at(discs.y, i));
    least = hn::Min(least, at(discs.radius, i));
  }
  Extent extent{{{least_of(min_x), least_of(min_y)}, {most_of(max_x), most_of(max_y)}},
                least_of(least)};
  for (; i < span.end; ++i) {
    extent = {extent.box.joined(Box::around(discs.place(i), 0)),
              std::min(extent.least_radius, discs.radius[i])};
  }
  return extent;
}

Span keys(GridView grid, Discs discs, float lead, Span span, Index* out) {
  VU least = all_words(~Index{0});
  VU most = all_words(0);
  for (Index i = span.begin; i < span.end; i += lanes()) {
    VU cell;
    VU line;
    locate(grid, ahead(discs.x, discs.vx, i, lead), ahead(discs.y, discs.vy, i, lead), cell, line);
    const VU key = hn::Add(line_key(grid, line, 0), cell);
    put_words(key, out, i);
    least = hn::Min(least, key);
    most = hn::Max(most, key);
  }
  return {hn::GetLane(hn::MinOfLanes(Words(), least)),
          hn::GetLane(hn::MaxOfLanes(Words(), most)) + 1};
}

void accumulate(Index* counts, Span span, Index before) {
  Index i = span.begin;
#if HWY_TARGET != HWY_SCALAR
  if constexpr (kMostLanes >= 4) {
    const hn::FixedTag<Index, 4> four;
    auto carried = hn::Set(four, before);
    for (; i + 4 <= span.end; i += 4) {
      auto sums = hn::LoadU(four, counts + i);
      sums = hn::Add(sums, hn::ShiftLeftLanes<1>(four, sums));
      sums = hn::Add(sums, hn::ShiftLeftLanes<2>(four, sums));
      hn::StoreU(hn::Add(sums, carried), four, counts + i);
      carried = hn::Add(carried, hn::Broadcast<3>(sums));
    }
    before = hn::GetLane(carried);
  }
#endif
  for (; i < span.end; ++i) {
    before += counts[i];
    counts[i] = before;
  }
}
