// Kernels that set, trace and deflect the courses of balls. See all_kernels.cpp.

HWY_INLINE void load_motion(const Course* courses, const Index* which, V& x, V& y, V& vx, V& vy) {
  load_four<0>(courses, which, x, y, vx, vy);
}

/// `state` has the flags in its low half and the impacts in its high half.
HWY_INLINE void load_rest(const Course* courses, const Index* which, V& radius, V& clock,
                          VU& state) {
  V past, last;
  load_four<4>(courses, which, radius, clock, past, last);
  state = hn::BitCast(Words(), last);
}

HWY_INLINE void load_all(const Course* courses, const Index* which, V& x, V& y, V& vx, V& vy,
                         V& radius, V& clock, VU& state) {
  load_motion(courses, which, x, y, vx, vy);
  load_rest(courses, which, radius, clock, state);
}

HWY_INLINE void load_all(const Circle* circles, const Index* which, V& x, V& y, V& vx, V& vy,
                         V& radius, V& clock, VU& state) {
  load_four<0>(circles, which, x, y, radius, clock);
  vx = vy = clock = all(0);
  state = all_words(kHeld);
}

HWY_INLINE V fall_of(VU state, float gravity) {
  return hn::IfThenElseZero(for_floats(is_zero(hn::And(state, all_words(kHeld)))), all(gravity));
}

/// The arithmetic of `Motion::after`.
HWY_INLINE void move_on(V time, V fall, V& x, V& y, V vx, V& vy) {
  x = advanced(x, vx, time);
  y = advanced(y, advanced(vy, hn::Mul(all(0.5F), fall), time), time);
  vy = advanced(vy, fall, time);
}

/// Puts a box round the path that a ball at `x` and `y` takes in twice the time `lead`.
HWY_INLINE void put_path(V x, V y, V vx, V vy, V padded_radius, V lead, Paths& paths, Index k) {
  put(advanced(x, vx, lead), paths.x, k);
  put(advanced(y, vy, lead), paths.y, k);
  put(advanced(padded_radius, hn::Abs(vx), lead), paths.half_width, k);
  put(advanced(padded_radius, hn::Abs(vy), lead), paths.half_height, k);
}

void launch(const BallArrays& balls, const Index* order, const Byte* flags, Span span,
            Envelope envelope, Launched out, Paths& paths) {
  const hn::Rebind<std::uint8_t, Floats> bytes;
  const Discs from = balls.discs();
  const Handle* handles = balls.handle.data();
  paths.count = span.size();
  for (Index k = 0; k < span.size(); k += lanes()) {
    const std::size_t i = span.begin + k;
    std::array<Index, kBlock> which;
    std::copy_n(order + i, lanes(), which.begin());
    const V x = picked(from.x, which.data());
    const V y = picked(from.y, which.data());
    const V vx = picked(from.vx, which.data());
    const V vy = picked(from.vy, which.data());
    const V radius = picked(from.radius, which.data());
    put_words(picked(handles, which.data()), out.handles, i);
    const VU state =
        hn::PromoteTo(Words(), hn::LoadU(bytes, reinterpret_cast<const std::uint8_t*>(flags) + i));
    store_four<0>(x, y, vx, vy, out.courses + i, kInOrder.data());
    store_four<4>(radius, all(0), all(0), hn::BitCast(Floats(), state), out.courses + i,
                  kInOrder.data());
    put_words(counting(span.begin + k), paths.ball, k);
    put_path(x, y, vx, vy, hn::Add(radius, all(envelope.padding)), all(envelope.lead), paths, k);
  }
}

void trace(const Course* courses, Tracing how, Paths& paths, Picks& cut_short) {
  cut_short.count = 0;
  const Index count = paths.count;
  for (Index k = 0; k < count; k += lanes()) {
    V x, y, vx, vy, radius, now;
    VU state;
    load_motion(courses, &paths.ball[k], x, y, vx, vy);
    load_rest(courses, &paths.ball[k], radius, now, state);
    move_on(now, fall_of(state, how.gravity), x, y, vx, vy);
    const V speed = hn::Max(hn::Max(hn::Abs(vx), hn::Abs(vy)), all(1));
    const V soon = hn::Add(now, hn::Div(hn::Mul(radius, all(how.busy_sight)), speed));
    const WordMask busy = more_than(hn::ShiftRight<16>(state), all_words(how.busy_impacts - 1));
    const WordMask cut = hn::And(busy, for_words(hn::Lt(soon, all(how.end))));
    const V until = hn::IfThenElse(for_floats(cut), soon, all(how.end));
    put(until, paths.until, k);
    put_path(x, y, vx, vy, hn::Add(radius, all(how.padding)),
             hn::Mul(hn::Sub(until, now), all(0.5F)), paths, k);
    pick_rare(cut, k, count, cut_short);
  }
}

/// Changes the velocities of the balls, which are at `time`, as `Course::deflect` does.
HWY_INLINE void deflect(Course* courses, const Index* which, V dvx, V dvy, V time) {
  V x, y, vx, vy;
  load_motion(courses, which, x, y, vx, vy);
  store_four<0>(hn::Sub(x, hn::Mul(dvx, time)), hn::Sub(y, hn::Mul(dvy, time)), hn::Add(vx, dvx),
                hn::Add(vy, dvy), courses, which);
}

void collide(Course* courses, Pairs pairs, Rebound rebound) {
  // Spare lanes repeat the last pair, and so write what it does.
  const auto [a, b, count] = pairs;
  BatchColumn<float> times, dxs, dys, for_a, for_b;
  for (Index k = 0; k < count; k += lanes()) {
    V ax, ay, avx, avy, bx, by, bvx, bvy, radius_a, radius_b, time;
    VU state_a, state_b;
    load_motion(courses, a + k, ax, ay, avx, avy);
    load_motion(courses, b + k, bx, by, bvx, bvy);
    V x = hn::Sub(bx, ax);
    V y = hn::Sub(by, ay);
    V vy = hn::Sub(bvy, avy);
    const V vx = hn::Sub(bvx, avx);
    load_rest(courses, a + k, radius_a, time, state_a);
    load_rest(courses, b + k, radius_b, time, state_b);
    move_on(time, hn::Sub(fall_of(state_b, rebound.gravity), fall_of(state_a, rebound.gravity)), x,
            y, vx, vy);
    const V parting = dot2(x, y, vx, vy);
    const V mass_a = hn::Mul(radius_a, radius_a);
    const V mass_b = hn::Mul(radius_b, radius_b);
    const V restitution =
        hn::IfThenElse(for_floats(hn::TestBit(hn::And(state_a, state_b), all_words(kPiled))),
                       all(rebound.in_pile), all(rebound.restitution));
    const V blow = hn::IfThenElseZero(hn::Lt(parting, all(0)),
                                      hn::Div(advanced(parting, parting, restitution),
                                              hn::Mul(dot2(x, y, x, y), hn::Add(mass_a, mass_b))));
    put(time, times, k);
    put(x, dxs, k);
    put(y, dys, k);
    put(hn::Mul(blow, mass_b), for_a, k);
    put(hn::Neg(hn::Mul(blow, mass_a)), for_b, k);
  }
  for (Index k = 0; k < count; k += lanes()) {
    const V x = at(dxs, k);
    const V y = at(dys, k);
    deflect(courses, a + k, hn::Mul(x, at(for_a, k)), hn::Mul(y, at(for_a, k)), at(times, k));
    deflect(courses, b + k, hn::Mul(x, at(for_b, k)), hn::Mul(y, at(for_b, k)), at(times, k));
  }
}
