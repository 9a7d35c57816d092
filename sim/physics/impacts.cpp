#include "sim/physics/impacts.hpp"

namespace ballworld::sim::physics {
namespace {

/// Inelastic clumps would collide without end, ever more gently. After a few impacts in one tick,
/// approaches below this speed wait for the next.
constexpr float kClumpSpeed = 3;
constexpr int kClumpImpacts = 4;

/// New courses are followed in batches, for speed. A batch ends when its fastest ball has gone this
/// far.
constexpr float kBlindTravel = 0.25F;

constexpr int kLeastBudget = 8;

/// How many impacts a ball may have in one tick. A pile passes blows on through its contacts.
int impact_budget(const Flight& flight, Index ball) {
  const int for_size = static_cast<int>(flight.balls.radius[ball]) / 2;
  return for_size + (flight.has(ball, kHeld | kEased) ? kLeastBudget : 64);
}

}  // namespace

float time_of_impact(const Flight& flight, Index a, Index b) {
  const Laws& laws = flight.laws;
  const float now = std::max(flight.clock[a], flight.clock[b]);
  const Motion apart = (flight.motion(b) - flight.motion(a)).after(now);
  const float touching = flight.balls.radius[a] + flight.balls.radius[b];
  const bool clump =
      laws.restitution < 1 && std::min(flight.impacts[a], flight.impacts[b]) >= kClumpImpacts;
  const float min_speed = clump ? std::max(laws.resting_speed, kClumpSpeed) : laws.resting_speed;
  return now + time_to_circle(apart, touching, kTick - now, min_speed);
}

float time_of_impact(const Flight& flight, const NearPair& pair) {
  const unsigned flags_a = flight.flags[pair.a];
  const unsigned flags_b = flight.flags[pair.b];
  if (((flags_a | flags_b) & (kHeld | kEased)) == 0) {
    return pair.time;
  }
  const Vec velocity = flight.balls.velocity(pair.a) - flight.balls.velocity(pair.b);
  const float resting = flight.laws.resting_speed;
  if ((flags_a & flags_b & kHeld) != 0 && dot(velocity, velocity) <= resting * resting) {
    return kNever;
  }
  return time_of_impact(flight, pair.a, pair.b);
}

void Impacts::begin(Span span, bool late) {
  span_ = span;
  // Even an empty run at the very edge may lie in the next strip's ground.
  inner_ = {span.begin == 0 ? 0 : span.begin + 1,
            span.end == flight_.balls.count ? span.end : span.end - kBlock};
  late_ = late;
  queue_.recycle();
  rovers_.reset(8 * std::max(search_.grid().reach, kMinRadius), span.size() / 64);
}

void Impacts::foresee(const Neighbours& neighbours) {
  for (const NearPair& pair : neighbours.pairs) {
    if (const float time = time_of_impact(flight_, pair); time < kTick) {
      queue_.push({time, pair.a, pair.b});
    }
  }
  for (Index pair = 0; pair < neighbours.obstacles.count; ++pair) {
    foresee_obstacle(neighbours.obstacles.a[pair], neighbours.obstacles.b[pair]);
  }
}

void Impacts::foresee_pair(Index a, Index b) {
  const auto expect = [&](float time) {
    queue_.push({time, a, b, flight_.impacts[a], flight_.impacts[b]});
  };
  if (const float time = time_of_impact(flight_, a, b); time < kTick) {
    expect(time);
  }
  const float now = flight_.clock[a];
  if (late_ && flight_.clock[b] > now) {
    // Where `b` was before its clock is forgotten. Taking it to have waited at the place that it
    // had reached keeps `a` from passing through it.
    const Motion waiting = flight_.motion(b).after(flight_.clock[b]);
    const Motion apart = flight_.motion(a).after(now) - Motion{waiting.place};
    const float touching = flight_.balls.radius[a] + flight_.balls.radius[b];
    const float span = flight_.clock[b] - now;
    const float wait = time_to_circle(apart, touching, span, flight_.laws.resting_speed);
    if (wait > 0 && wait < span) {
      const Motion then = apart.after(wait);
      if (dot(then.place, then.velocity - waiting.velocity) < 0) {
        expect(now + wait);
      }
    }
  }
}

void Impacts::foresee_obstacle(Index ball, Index id) {
  const Laws& laws = flight_.laws;
  const float now = flight_.clock[ball];
  const float span = kTick - now;
  const Motion motion = flight_.motion(ball).after(now);
  const float radius = flight_.balls.radius[ball];
  float wait = obstacles_.time_to_hit(id, motion, radius, span, laws.resting_speed);
  if (wait >= span && flight_.has(ball, kHeld | kEased) && id >= Obstacles::kWalls) {
    // However slowly a ball is pressed into an obstacle, its inner half stays out.
    wait = obstacles_.time_to_hit(id, motion, radius / 2, span, kStill);
  }
  if (wait < span) {
    queue_.push({now + wait, ball, id, flight_.impacts[ball], 0, true});
  }
}

void Impacts::look_ahead(Index ball) {
  if (courses_.count == Courses::kSize) {
    follow_courses();
  }
  courses_.ball[courses_.count++] = ball;
}

void Impacts::follow_courses() {
  if (courses_.count == 0) {
    return;
  }
  for (Index course = 0; course < courses_.count; ++course) {
    const Index ball = courses_.ball[course];
    if (flight_.has(ball, kHeld)) {
      let_fall(ball);
    }
    courses_.fall[course] = flight_.fall(ball);
  }
  kernels_.trace(flight_.balls.discs(), flight_.clock.data(), flight_.laws.drop, courses_);
  if (!flight_.laws.lone) {
    look_for_balls();
  }
  met_.count = 0;
  obstacles_.find(courses_.balls(), courses_.envelopes(), {0, courses_.count}, scratch_, met_);
  for (Index pair = 0; pair < met_.count; ++pair) {
    foresee_obstacle(courses_.ball[met_.a[pair]], met_.b[pair]);
  }
  courses_.count = 0;
}

void Impacts::let_fall(Index ball) {
  const Laws& laws = flight_.laws;
  const bool thrown = flight_.impacts[ball] > 0 &&
                      std::abs(flight_.balls.vy[ball]) > std::abs(laws.gravity) * kTick;
  if (thrown && !(laws.settles && flight_.has(ball, kPiled))) {
    Motion motion = flight_.motion(ball).after(flight_.clock[ball]);
    motion.fall = laws.gravity;
    motion = motion.after(-flight_.clock[ball]);
    flight_.balls.set_place(ball, motion.place);
    flight_.balls.set_velocity(ball, motion.velocity);
    flight_.flags[ball] &= static_cast<Byte>(~kHeld);
  }
}

void Impacts::look_for_balls() {
  const Laws& laws = flight_.laws;
  // The kernel takes all balls to fall alike. If one does not, a pair that seems to part may close.
  const bool may_turn = std::abs(laws.gravity) * kTick > laws.resting_speed;
  met_.count = 0;
  kernels_.crossings(search_.grid(),
                     {flight_.balls.discs(), search_.envelopes(), flight_.clock.data(), inner_,
                      laws.touching, may_turn ? 1e9F : 0, late_},
                     courses_, met_);
  for (Index course = 0; course < courses_.count; ++course) {
    const Index ball = courses_.ball[course];
    if (courses_.status[course] == Courses::kForeign) {
      defer(ball, 0);
    } else if (courses_.status[course] == Courses::kRoves || flight_.has(ball, kWatched)) {
      look_for_rovers(course);
    }
  }
  for (Index pair = 0; pair < met_.count; ++pair) {
    foresee_pair(met_.a[pair], met_.b[pair]);
  }
}

void Impacts::look_for_rovers(Index course) {
  const Index ball = courses_.ball[course];
  const Box path = courses_.path(course);
  const auto foreign = [&](Index other) {
    if (other != ball && span_.has(other)) {
      foresee_pair(ball, other);
    }
    return !span_.has(other);
  };
  if (search_.guest_index().any(path, PairSearch::kGuestCrowd, foreign) ||
      earlier_rovers_.any(path, PairSearch::kGuestCrowd, foreign) ||
      rovers_.any(path, PairSearch::kGuestCrowd, foreign)) {
    defer(ball, 0);
  } else if (courses_.status[course] == Courses::kRoves) {
    rovers_.insert(path, ball);
    outcome_.rovers.push_back({path, ball});
    flight_.watch(search_.grid(), courses_.range(course));
  }
}

void Impacts::defer(Index ball, float time) {
  if (!flight_.has(ball, kDeferred)) {
    flight_.flags[ball] |= kDeferred;
    flight_.clock[ball] = std::max(flight_.clock[ball], time);
    outcome_.deferred.push_back(ball);
  }
}

void Impacts::play() {
  for (follow_courses(); !queue_.empty(); follow_courses()) {
    const float began = queue_.front().time;
    fastest_ = 0;
    while (!queue_.empty() && courses_.count + 2 <= Courses::kSize) {
      const Impact& impact = queue_.front();
      if ((impact.time - began) * fastest_ > kBlindTravel && !flight_.laws.lone) {
        break;
      }
      queue_.pop();
      if (flight_.impacts[impact.a] != impact.impacts_of_a) {
        continue;
      }
      if (impact.with_obstacle) {
        hit_obstacle(impact);
      } else if (flight_.impacts[impact.b] == impact.impacts_of_b) {
        hit_ball(impact);
      }
    }
    kernels_.collide(flight_.balls, flight_.clock.data(), collisions_);
    collisions_.count = 0;
    for (const Index ball : spent_) {
      halt(ball);
    }
    spent_.clear();
  }
}

inline void Impacts::hit_ball(const Impact& impact) {
  const Laws& laws = flight_.laws;
  const Index a = impact.a;
  const Index b = impact.b;
  const unsigned either = flight_.flags[a] | flight_.flags[b];
  if ((either & kDeferred) != 0) {
    defer(a, impact.time);
    defer(b, impact.time);
  } else if ((either & kHalted) != 0) {
    const bool a_waits = flight_.has(a, kHalted);
    hit_halted(a_waits ? b : a, a_waits ? a : b, impact.time);
  } else {
    // A pile soaks up a blow. Were it to rattle on inside, the pile would never come to rest.
    const bool soaked = laws.settles && flight_.both(a, b, kPiled);
    const Index k = collisions_.count++;
    collisions_.a[k] = a;
    collisions_.b[k] = b;
    collisions_.fall_a[k] = flight_.fall(a);
    collisions_.fall_b[k] = flight_.fall(b);
    collisions_.rebound[k] = soaked ? 1 : 1 + laws.restitution;
    count_impact(a, impact.time);
    count_impact(b, impact.time);
  }
}

void Impacts::hit_halted(Index ball, Index halted, float time) {
  count_impact(ball, time);
  if (!flight_.laws.settles) {
    spent_.push_back(ball);  // the blow is put off until the next tick, when both can move
    return;
  }
  const Motion motion = flight_.motion(ball).after(flight_.clock[ball]);
  bounce(ball, motion, flight_.balls.place(halted) - motion.place);
}

inline void Impacts::hit_obstacle(const Impact& impact) {
  const Index ball = impact.a;
  if (flight_.has(ball, kDeferred)) {
    return;
  }
  count_impact(ball, impact.time);
  const Motion motion = flight_.motion(ball).after(flight_.clock[ball]);
  bounce(ball, motion, obstacles_.towards(impact.b, motion.place));
  if (obstacles_.is_peg(impact.b)) {
    outcome_.struck_pegs.push_back(impact.b - Obstacles::kWalls);
  }
}

inline void Impacts::bounce(Index ball, const Motion& motion, Vec towards) {
  const Laws& laws = flight_.laws;
  const float closing = dot(motion.velocity, towards);
  if (closing > 0) {
    const float squared = dot(towards, towards);
    const bool rests = closing * closing <= laws.resting_speed * laws.resting_speed * squared;
    const float rebound = rests ? 1 : 1 + laws.restitution;
    flight_.balls.deflect(ball, towards * (-rebound * closing / squared), flight_.clock[ball]);
  }
}

inline void Impacts::count_impact(Index ball, float time) {
  flight_.clock[ball] = std::max(flight_.clock[ball], time);
  const Vec velocity = flight_.balls.velocity(ball);
  courses_.ball[courses_.count++] = ball;
  if (flight_.has(ball, kAsleep)) {
    outcome_.woken.push_back(ball);
  }
  const int impacts = ++flight_.impacts[ball];
  // A ball with many impacts is in close company, where its next one is sure to be near.
  const float speed = std::abs(velocity.x) + std::abs(velocity.y);
  fastest_ = std::max(fastest_, impacts > 3 ? 16 * speed : speed);
  if (impacts >= kLeastBudget && impacts >= impact_budget(flight_, ball)) {
    spent_.push_back(ball);
  }
}

void Impacts::halt(Index ball) {
  if (flight_.has(ball, kHalted)) {
    return;
  }
  // Where balls settle, so many impacts mean a jam against the ground, which stops the ball dead.
  const Motion motion = flight_.motion(ball).after(flight_.clock[ball]);
  outcome_.halts.push_back(
      {ball, flight_.laws.settles ? Vec{} : limited(motion.velocity, kMaxSpeed)});
  flight_.flags[ball] |= kHalted | kHeld;
  flight_.pressed[ball] = 1;
  flight_.balls.set_place(ball, motion.place);
  flight_.balls.set_velocity(ball, {});
}

}  // namespace ballworld::sim::physics
