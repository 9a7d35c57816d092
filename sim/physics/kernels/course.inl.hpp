// Kernels that compare the courses of moving discs. See all_kernels.cpp.

void measure(Discs a, Discs b, PairList& pairs, Span chunk, float margin, float min_speed,
             Gaps& out) {
  std::fill_n(pairs.a.data() + pairs.count, kBlock, 0);
  std::fill_n(pairs.b.data() + pairs.count, kBlock, 0);
  const Index* firsts = &pairs.a[chunk.begin];
  const Index* seconds = &pairs.b[chunk.begin];
  const bool still = b.vx == nullptr;
  Index close = 0;
  for (Index first = 0; first < chunk.size(); first += kBlock) {
    Index bits = 0;
    for (Index k = first; k < first + kBlock; k += lanes()) {
      const Index* i = firsts + k;
      const Index* j = seconds + k;
      const V dx = hn::Sub(picked(b.x, j), picked(a.x, i));
      const V dy = hn::Sub(picked(b.y, j), picked(a.y, i));
      const V sum = hn::Add(picked(b.radius, j), picked(a.radius, i));
      const V vx = hn::Sub(picked(a.vx, i), still ? all(0) : picked(b.vx, j));
      const V vy = hn::Sub(picked(a.vy, i), still ? all(0) : picked(b.vy, j));
      const V nearing = dot2(dx, dy, vx, vy);
      const V speed_squared = dot2(vx, vy, vx, vy);
      const V nearest_at = hn::Div(nearing, hn::Add(speed_squared, all(1e-12F)));
      const V until = hn::Min(hn::Max(nearest_at, all(0)), all(kTick));
      const V x = hn::Sub(dx, hn::Mul(vx, until));
      const V y = hn::Sub(dy, hn::Mul(vy, until));
      const V limit = hn::Add(sum, all(margin));
      bits |= mask_bits(hn::Lt(dot2(x, y, x, y), hn::Mul(limit, limit))) << (k - first);

      const V squared = dot2(dx, dy, dx, dy);
      const V distance = hn::Sqrt(squared);
      const V inverse = hn::IfThenElseZero(hn::Gt(distance, all(1e-6F)), hn::Div(all(1), distance));
      put(hn::Mul(dx, inverse), out.nx, k);
      put(hn::Mul(dy, inverse), out.ny, k);
      put(hn::Sub(distance, sum), out.gap, k);
      put(hn::Mul(nearing, inverse), out.approach, k);

      const V excess = at_least(hn::Sub(squared, hn::Mul(sum, sum)), all(0));
      const V rate = hn::Sqrt(
          at_least(hn::Sub(hn::Mul(nearing, nearing), hn::Mul(speed_squared, excess)), all(0)));
      const auto hits = hn::Gt(hn::Min(rate, nearing), hn::Mul(sum, all(min_speed)));
      put(hn::IfThenElse(hits, hn::Div(excess, hn::Add(nearing, rate)), all(kNever)), out.time, k);
    }
    close += write_set(within(bits, chunk.size() - first), first, &out.close[close]);
  }
  out.close_count = close;
}

/// The arithmetic of `Motion::after`.
HWY_INLINE void at_time(const Discs& balls, const Index* which, V fall, V time, V& x, V& y, V& vx,
                        V& vy) {
  const V first_vy = picked(balls.vy, which);
  vx = picked(balls.vx, which);
  vy = advanced(first_vy, fall, time);
  x = advanced(picked(balls.x, which), vx, time);
  y = advanced(picked(balls.y, which), advanced(first_vy, hn::Mul(all(0.5F), fall), time), time);
}

void collide(BallArrays& balls, const float* clock, Collisions& collisions) {
  const Discs discs = balls.discs();
  // Spare lanes repeat the first, since any other ball may be another thread's.
  std::fill_n(&collisions.a[collisions.count], kBlock, Index{collisions.a[0]});
  std::fill_n(&collisions.b[collisions.count], kBlock, Index{collisions.b[0]});
  for (Index k = 0; k < collisions.count; k += lanes()) {
    const Index* a = &collisions.a[k];
    const Index* b = &collisions.b[k];
    const V time_a = picked(clock, a);
    const V time_b = picked(clock, b);
    V ax, ay, avx, avy, bx, by, bvx, bvy;
    at_time(discs, a, at(collisions.fall_a, k), time_a, ax, ay, avx, avy);
    at_time(discs, b, at(collisions.fall_b, k), time_b, bx, by, bvx, bvy);
    const V dx = hn::Sub(bx, ax);
    const V dy = hn::Sub(by, ay);
    const V closing = dot2(dx, dy, hn::Sub(avx, bvx), hn::Sub(avy, bvy));
    const V radius_a = picked(discs.radius, a);
    const V radius_b = picked(discs.radius, b);
    const V mass_a = hn::Mul(radius_a, radius_a);
    const V mass_b = hn::Mul(radius_b, radius_b);
    const V blow = hn::IfThenElseZero(
        hn::Gt(closing, all(0)), hn::Div(hn::Mul(closing, at(collisions.rebound, k)),
                                         hn::Mul(dot2(dx, dy, dx, dy), hn::Add(mass_a, mass_b))));
    std::array<std::array<float, kBlock>, 4> changes;
    put(hn::Mul(dx, hn::Neg(hn::Mul(blow, mass_b))), changes[0], 0);
    put(hn::Mul(dy, hn::Neg(hn::Mul(blow, mass_b))), changes[1], 0);
    put(hn::Mul(dx, hn::Mul(blow, mass_a)), changes[2], 0);
    put(hn::Mul(dy, hn::Mul(blow, mass_a)), changes[3], 0);
    for (Index lane = 0; lane < HWY_MIN(lanes(), collisions.count - k); ++lane) {
      balls.deflect(a[lane], {changes[0][lane], changes[1][lane]}, clock[a[lane]]);
      balls.deflect(b[lane], {changes[2][lane], changes[3][lane]}, clock[b[lane]]);
    }
  }
}

void trace(Discs balls, const float* clock, float drop, Courses& courses) {
  std::fill_n(&courses.ball[courses.count], kBlock, Index{courses.ball[0]});
  for (Index k = 0; k < courses.count; k += lanes()) {
    const Index* which = &courses.ball[k];
    const V now = picked(clock, which);
    V x, y, vx, vy;
    at_time(balls, which, at(courses.fall, k), now, x, y, vx, vy);
    const V radius = picked(balls.radius, which);
    const V lead = hn::Mul(hn::Sub(all(kTick), now), all(0.5F));
    put(x, courses.x, k);
    put(y, courses.y, k);
    put(vx, courses.vx, k);
    put(vy, courses.vy, k);
    put(radius, courses.radius, k);
    put(advanced(x, vx, lead), courses.middle_x, k);
    put(advanced(y, vy, lead), courses.middle_y, k);
    const V padded = hn::Add(radius, all(drop));
    put(advanced(padded, hn::Abs(vx), lead), courses.half_width, k);
    put(advanced(padded, hn::Abs(vy), lead), courses.half_height, k);
    put(advanced(padded, hn::Sqrt(dot2(vx, vy, vx, vy)), lead), courses.span_radius, k);
  }
}

/// The cells that each course must search, and whether it roves.
HWY_INLINE void plan_searches(const GridView& grid, const Discs& homes, Courses& courses) {
  for (Index k = 0; k < courses.count; k += lanes()) {
    const V x = at(courses.middle_x, k);
    const V y = at(courses.middle_y, k);
    V half_x = hn::Add(at(courses.half_width, k), all(grid.reach));
    V half_y = hn::Add(at(courses.half_height, k), all(grid.reach));
    VU cell;
    VU line;
    locate(grid, hn::Sub(x, half_x), hn::Sub(y, half_y), cell, line);
    put_words(cell, courses.first_cell, k);
    put_words(line, courses.first_line, k);
    locate(grid, hn::Add(x, half_x), hn::Add(y, half_y), cell, line);
    put_words(cell, courses.last_cell, k);
    put_words(line, courses.last_line, k);

    // Others will find the ball as long as its path stays within reach of its own cell.
    VU home_cell;
    VU home_line;
    locate(grid, picked(homes.x, &courses.ball[k]), picked(homes.y, &courses.ball[k]), home_cell,
           home_line);
    half_x = hn::Sub(at(courses.half_width, k), all(grid.reach));
    half_y = hn::Sub(at(courses.half_height, k), all(grid.reach));
    locate(grid, hn::Sub(x, half_x), hn::Sub(y, half_y), cell, line);
    auto roves = hn::Or(hn::Lt(cell, home_cell), hn::Lt(line, home_line));
    locate(grid, hn::Add(x, half_x), hn::Add(y, half_y), cell, line);
    roves = hn::Or(roves, hn::Or(hn::Gt(cell, home_cell), hn::Gt(line, home_line)));
    put_words(hn::IfThenElseZero(roves, all_words(Courses::kRoves)), courses.status, k);
  }
}

/// A bit for each disc of a block that the ball `i` meets from its clock on.
template <bool Late>
HWY_INLINE Index crossing_bits(const Lookout& look, std::size_t i, std::size_t first) {
  const Discs& balls = look.balls;
  const float now = look.clock[i];
  Index bits = 0;
  for (Index k = 0; k < kBlock; k += lanes()) {
    const V dx = hn::Sub(all(balls.x[i]), at(balls.x, first + k));
    const V dy = hn::Sub(all(balls.y[i]), at(balls.y, first + k));
    const V vx = hn::Sub(at(balls.vx, first + k), all(balls.vx[i]));
    const V vy = hn::Sub(at(balls.vy, first + k), all(balls.vy[i]));
    const V sum = hn::Add(all(balls.radius[i] + look.drop), at(balls.radius, first + k));
    // The squared distance less `sum` squared is speed t^2 - 2 nearing t + excess.
    const V speed = dot2(vx, vy, vx, vy);
    const V nearing = dot2(dx, dy, vx, vy);
    const V excess = hn::Sub(dot2(dx, dy, dx, dy), hn::Mul(sum, sum));
    const V by_end = hn::Sub(nearing, hn::Mul(speed, all(kTick)));  // above 0: still nearing then
    const auto in_time = hn::Lt(
        hn::Min(by_end, hn::Sub(excess, hn::Mul(hn::Add(nearing, by_end), all(kTick)))), all(0));
    auto met = hn::And(hn::And(in_time, hn::Gt(nearing, hn::Mul(speed, all(now - look.hindsight)))),
                       hn::Gt(hn::Mul(nearing, nearing), hn::Mul(speed, excess)));
    if constexpr (Late) {
      met = hn::Or(met, hn::Gt(at(look.clock, first + k), all(now)));
    }
    bits |= mask_bits(met) << k;
  }
  return bits;
}

template <bool Late>
void list_crossings(GridView grid, Lookout look, Courses& courses, PairList& out) {
  constexpr Index kUsualLines = 3;
  constexpr Index kUnusual = 1U << kUsualLines * kBlock;
  const auto foreign = [&](Span run) {
    return run.begin < look.inner.begin || run.end > look.inner.end;
  };

  std::array<Index, Courses::kSize> findings{};
  std::array<Index, Courses::kSize> places;
  for (Index k = 0; k < courses.count; ++k) {
    const CellRange range = courses.range(k);
    const Span one = grid.run(range, range.first_line);
    const Span two = grid.run(range, range.first_line + 1);
    const Span three = grid.run(range, range.first_line + 2);
    Index bits = kUnusual;
    if (HWY_LIKELY(!foreign({one.begin, three.end}))) {
      const Index i = courses.ball[k];
      const Index longest = std::max({one.size(), two.size(), three.size()});
      const bool more = std::max(longest, (range.last_line - range.first_line) * 3) > kBlock;
      bits = crossing_bits<Late>(look, i, one.begin) |
             crossing_bits<Late>(look, i, two.begin) << kBlock |
             crossing_bits<Late>(look, i, three.begin) << 2 * kBlock | (more ? kUnusual : 0);
    }
    findings[k] = bits;
  }

  for (const Index k : not_zero(findings.data(), courses.count, places.data())) {
    const Index bits = findings[k];
    const CellRange range = courses.range(k);
    const Index i = courses.ball[k];
    if (HWY_LIKELY(bits < kUnusual)) {
      for (Index left = bits; left != 0; left &= left - 1) {
        const auto bit = static_cast<Index>(std::countr_zero(left));
        const Span run = grid.run(range, range.first_line + bit / kBlock);
        out.add(i, run.begin + bit % kBlock, bit % kBlock < run.size() ? 1 : 0);
      }
      continue;
    }
    if (foreign({grid.run(range, range.first_line).begin, grid.run(range, range.last_line).end})) {
      courses.status[k] = Courses::kForeign;
      continue;
    }
    const Index limit = grid.crowd * ((range.last_cell - range.first_cell) / 4 + 1);
    for (Index line = range.first_line; line <= range.last_line; ++line) {
      const Span run = grid.run(range, line).first(limit);
      for (Index first = run.begin; first < run.end; first += kBlock) {
        write_pairs(i, within(crossing_bits<Late>(look, i, first), run.end - first), first, out);
      }
    }
  }
}

void crossings(GridView grid, Lookout look, Courses& courses, PairList& out) {
  plan_searches(grid, look.homes, courses);
  (look.late ? list_crossings<true> : list_crossings<false>)(grid, look, courses, out);
}
