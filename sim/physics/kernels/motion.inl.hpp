// Kernels that move balls. See all_kernels.cpp.

HWY_INLINE V inside(V place, V radius, float side) {
  return at_least(at_most(place, hn::Sub(all(side), radius)), radius);
}

HWY_INLINE void put_capped(V vx, V vy, float top_speed, BallArrays& balls, Index i) {
  const V squared = dot2(vx, vy, vx, vy);
  const auto over = hn::Gt(squared, all(top_speed * top_speed));
  if (HWY_UNLIKELY(!hn::AllFalse(Floats(), over))) {
    const V scale = hn::IfThenElse(over, hn::Div(all(top_speed), hn::Sqrt(squared)), all(1));
    vx = hn::Mul(vx, scale);
    vy = hn::Mul(vy, scale);
  }
  put(vx, balls.vx, i);
  put(vy, balls.vy, i);
}

void fly(const Course* courses, Span span, Flying how, BallArrays& balls, Byte* flags) {
  const hn::Rebind<std::uint8_t, Floats> bytes;
  for (Index i = span.begin; i < span.end; i += lanes()) {
    V x, y, vx, vy, radius, clock;
    VU state;
    load_motion(courses + i, kInOrder.data(), x, y, vx, vy);
    load_rest(courses + i, kInOrder.data(), radius, clock, state);
    move_on(all(how.end), fall_of(state, how.gravity), x, y, vx, vy);
    put(inside(x, radius, how.zone.x), balls.x, i);
    put(inside(y, radius, how.zone.y), balls.y, i);
    put(radius, balls.radius, i);
    put_capped(vx, vy, how.top_speed, balls, i);
    hn::StoreU(hn::DemoteTo(bytes, hn::BitCast(Integers(), hn::And(state, all_words(0xFF)))), bytes,
               reinterpret_cast<std::uint8_t*>(flags) + i);
  }
}

void drift_along(std::vector<float>& place, std::vector<float>& velocity,
                 const std::vector<float>& radius, Span span, float side, float bounce) {
  for (Index i = span.begin; i < span.end; i += lanes()) {
    const V speed = at(velocity, i);
    const V moved = advanced(at(place, i), speed, all(kTick));
    const V kept = inside(moved, at(radius, i), side);
    put(kept, place, i);
    put(hn::IfThenElse(hn::Eq(kept, moved), speed, hn::Mul(speed, all(-bounce))), velocity, i);
  }
}

void drift(BallArrays& balls, Span span, Vec zone, float bounce) {
  drift_along(balls.x, balls.vx, balls.radius, span, zone.x, bounce);
  drift_along(balls.y, balls.vy, balls.radius, span, zone.y, bounce);
}

void slow(BallArrays& balls, Span span, float factor) {
  for (Index i = span.begin; i < span.end; i += lanes()) {
    put_capped(hn::Mul(at(balls.vx, i), all(factor)), hn::Mul(at(balls.vy, i), all(factor)),
               kMaxSpeed, balls, i);
  }
}

void glide(GliderArrays& gliders, Span span, float ticks, BallArrays& balls) {
  for (Index i = span.begin; i < span.end; i += lanes()) {
    const V leg = at(gliders.leg_ticks, i);
    const V lap = hn::Add(leg, leg);
    V phase = hn::Add(at(gliders.phase, i), all(ticks));
    phase = hn::IfThenElseZero(hn::Lt(phase, lap), phase);
    put(phase, gliders.phase, i);
    const auto outward = hn::Lt(phase, leg);
    const V done = hn::IfThenElse(outward, phase, hn::Sub(lap, phase));
    const V rate = hn::IfThenElse(outward, all(kTicksPerSecond), all(-kTicksPerSecond));
    const V step_x = hn::Div(hn::Sub(at(gliders.x1, i), at(gliders.x0, i)), leg);
    const V step_y = hn::Div(hn::Sub(at(gliders.y1, i), at(gliders.y0, i)), leg);
    put(advanced(at(gliders.x0, i), step_x, done), balls.x, i);
    put(advanced(at(gliders.y0, i), step_y, done), balls.y, i);
    put(hn::Mul(step_x, rate), balls.vx, i);
    put(hn::Mul(step_y, rate), balls.vy, i);
  }
}
