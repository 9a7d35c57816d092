// Kernels that keep the balls' footprints. See all_kernels.cpp.

using Column = BatchColumn<Index>;

HWY_INLINE VU corner(V x, V y, float steps_per_unit) {
  const auto steps = [&](V value) HWY_ATTR {
    return hn::BitCast(Words(), advanced(all(kRounder), value, all(steps_per_unit)));
  };
  return hn::Add(steps(x), hn::ShiftLeft<16>(steps(y)));
}

HWY_INLINE void footprint(const Boxes& boxes, Index k, float steps_per_unit, VU& low, VU& high) {
  const V x = at(boxes.x, k);
  const V y = at(boxes.y, k);
  const V half_x = at(boxes.half_width, k);
  const V half_y = at(boxes.half_height, k);
  low = corner(hn::Sub(x, half_x), hn::Sub(y, half_y), steps_per_unit);
  high = corner(hn::Add(x, half_x), hn::Add(y, half_y), steps_per_unit);
}

/// The cells of the two corners of each box, grown by `more`.
HWY_INLINE void corner_cells(const GridView& grid, const Boxes& boxes, Index k, float more,
                             VU& first_cell, VU& first_line, VU& last_cell, VU& last_line) {
  const V x = at(boxes.x, k);
  const V y = at(boxes.y, k);
  const V half_x = hn::Add(at(boxes.half_width, k), all(more));
  const V half_y = hn::Add(at(boxes.half_height, k), all(more));
  locate(grid, hn::Sub(x, half_x), hn::Sub(y, half_y), first_cell, first_line);
  locate(grid, hn::Add(x, half_x), hn::Add(y, half_y), last_cell, last_line);
}

HWY_INLINE VU home_of(VU cell, VU line) {
  return hn::Or(hn::ShiftLeft<16>(line), cell);
}

HWY_INLINE void split_home(VU home, VU& cell, VU& line) {
  cell = hn::And(home, all_words(0xFFFF));
  line = hn::ShiftRight<16>(hn::And(home, all_words(~Footprints::kWatched)));
}

HWY_INLINE WordMask overlap(VU low, VU high, VU other_low, VU other_high) {
  const VU both = hn::Or(hn::Sub(high, other_low), hn::Sub(other_high, low));
  return hn::Eq(hn::And(both, all_words(Footprints::kApart)), all_words(0));
}

void enclose(GridView grid, Boxes boxes, Span span, Footprints& out, Picks& guests) {
  Index* low_out = &out.low[span.begin];
  Index* high_out = &out.high[span.begin];
  Index* home_out = &out.home[span.begin];
  const float steps_per_unit = out.steps_per_unit;
  guests.count = 0;
  for (Index k = 0; k < span.size(); k += lanes()) {
    VU low, high, cell, line;
    footprint(boxes, k, steps_per_unit, low, high);
    locate(grid, at(boxes.x, k), at(boxes.y, k), cell, line);
    const WordMask guest = for_words(
        hn::Gt(hn::Max(at(boxes.half_width, k), at(boxes.half_height, k)), all(grid.reach)));
    put_words(hn::IfThenZeroElse(guest, low), low_out, k);
    put_words(hn::IfThenElse(guest, all_words(Footprints::kNowhere), high), high_out, k);
    put_words(home_of(cell, line), home_out, k);
    pick_rare(guest, k, span.size(), guests);
  }
}

void outliers(Boxes boxes, Index count, Box bounds, Picks& out) {
  out.count = 0;
  for (Index k = 0; k < count; k += lanes()) {
    const V x = at(boxes.x, k);
    const V y = at(boxes.y, k);
    const V room_x = hn::Min(hn::Sub(x, all(bounds.min.x)), hn::Sub(all(bounds.max.x), x));
    const V room_y = hn::Min(hn::Sub(y, all(bounds.min.y)), hn::Sub(all(bounds.max.y), y));
    pick_rare(for_words(hn::Or(hn::Gt(at(boxes.half_width, k), room_x),
                               hn::Gt(at(boxes.half_height, k), room_y))),
              k, count, out);
  }
}

/// Each half of `corner`, or of `other` where that is further: lower, or with `Up` higher.
template <bool Up>
HWY_INLINE VU stretched(VU corner, VU other) {
  const auto by = hn::BitCast(Integers(), hn::Sub(other, corner));
  const auto along = hn::ShiftRight<16>(hn::ShiftLeft<16>(by));
  const auto down = hn::Sub(by, along);
  const auto none = hn::Zero(Integers());
  const auto wanted = Up ? hn::Add(hn::Max(along, none), hn::Max(down, none))
                         : hn::Add(hn::Min(along, none), hn::Min(down, none));
  return hn::Add(corner, hn::BitCast(Words(), wanted));
}

void extend(GridView grid, Ground ground, Paths& paths, Footprints& prints, Picks& unusual) {
  const Boxes boxes = paths.boxes();
  Column lows, highs, homes;
  for (Index k = 0; k < paths.count; k += lanes()) {
    put_words(picked(prints.low.data(), &paths.ball[k]), lows, k);
    put_words(picked(prints.high.data(), &paths.ball[k]), highs, k);
    put_words(picked(prints.home.data(), &paths.ball[k]), homes, k);
  }
  unusual.count = 0;
  for (Index k = 0; k < paths.count; k += lanes()) {
    VU first_cell, first_line, last_cell, last_line, cell, line;
    corner_cells(grid, boxes, k, grid.reach, first_cell, first_line, last_cell, last_line);
    const WordMask foreign =
        hn::Or(more_than(all_words(ground.first_home), home_of(first_cell, first_line)),
               more_than(home_of(last_cell, last_line), all_words(ground.last_home)));

    // Others will find the ball as long as its path stays within reach of its own cell.
    const VU home = words(homes, k);
    const VU low = words(lows, k);
    const VU high = words(highs, k);
    split_home(home, cell, line);
    corner_cells(grid, boxes, k, -grid.reach, first_cell, first_line, last_cell, last_line);
    const WordMask guest = hn::Eq(hn::Sub(high, low), all_words(Footprints::kNowhere));
    const WordMask roves =
        hn::Or(hn::Or(hn::Or(more_than(cell, first_cell), more_than(line, first_line)),
                      hn::Or(more_than(last_cell, cell), more_than(last_line, line))),
               guest);
    VU path_low, path_high;
    footprint(boxes, k, prints.steps_per_unit, path_low, path_high);
    put_words(hn::IfThenElse(roves, low, stretched<false>(low, path_low)), lows, k);
    put_words(hn::IfThenElse(roves, high, stretched<true>(high, path_high)), highs, k);

    const VU status = hn::Or(hn::Or(hn::IfThenElseZero(foreign, all_words(Paths::kForeign)),
                                    hn::IfThenElseZero(roves, all_words(Paths::kRoves))),
                             hn::And(home, all_words(Footprints::kWatched)));
    put_words(status, paths.status, k);
    unusual.count += pack(hn::AndNot(is_zero(status), before(paths.count, k)), unusual.count,
                          counting(k), unusual.places);
  }
  Index* low_out = prints.low.data();
  Index* high_out = prints.high.data();
  for (Index k = 0, count = paths.count; k < count; ++k) {
    const Index ball = paths.ball[k];
    low_out[ball] = lows[k];
    high_out[ball] = highs[k];
  }
}
