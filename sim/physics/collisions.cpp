#include "sim/physics/collisions.hpp"

namespace ballworld::sim::physics {
namespace {

constexpr int kLeastBudget = 8;

/// How many impacts a ball may have in a slice. A pile passes blows on through its contacts.
int impact_budget(const Course& course) {
  return static_cast<int>(course.radius) / 2 + (course.has(kHeld | kEased) ? kLeastBudget : 64);
}

}  // namespace

void Collisions::hit_balls(Agenda::Batch batch) {
  const Laws& laws = field_.flight.laws;
  Course* courses = field_.flight.courses.data();
  History& history = field_.history;
  pairs_.count = 0;
  pairs_.make_room(static_cast<Index>(batch.size()));
  Index* firsts = pairs_.a.data();
  Index* seconds = pairs_.b.data();
  Index count = 0;
  for (const Impact* impact : batch) {
    const auto [time, a, b, past_a, past_b, obstacle] = *impact;
    const unsigned either = courses[a].flags | courses[b].flags;
    history.end(a, courses[a], b, time);
    history.end(b, courses[b], a, time);
    if ((either & kHalted) == 0) [[likely]] {
      firsts[count] = a;
      seconds[count++] = b;
    } else if (courses[a].has(kHalted)) {
      hit_halted(b, a);
    } else {
      hit_halted(a, b);
    }
  }
  pairs_.count = count;

  // A pile soaks up a blow. Were it to rattle on inside, the pile would never come to rest.
  const Rebound rebound{laws.gravity, laws.restitution, laws.settles ? 0 : laws.restitution};
  pairs_.for_batches([&](Pairs pairs) { field_.kernels.collide(courses, pairs, rebound); });
  changed.make_room(2 * count);
  Index* balls = &changed.a[changed.count];
  Index* ignored = &changed.b[changed.count];
  changed.count += 2 * count;
  for (Index pair = 0; pair < count; ++pair) {
    const Index a = firsts[pair];
    const Index b = seconds[pair];
    // Two balls that part and fall alike cannot meet again.
    const bool a_parts = conclude(a, courses[a]);
    const bool b_parts = conclude(b, courses[b]);
    const bool parted = a_parts && b_parts && courses[a].has(kHeld) == courses[b].has(kHeld);
    *balls++ = a;
    *balls++ = b;
    *ignored++ = parted ? b : a;
    *ignored++ = parted ? a : b;
  }
}

void Collisions::hit_halted(Index ball, Index halted) {
  const Laws& laws = field_.flight.laws;
  Course& course = field_.flight.courses[ball];
  if (laws.settles) {
    const Motion motion = laws.motion(course);
    bounce(course, motion.velocity, field_.flight.courses[halted].place - motion.place);
    conclude(ball, course);
  } else {
    halt(ball);  // the blow is put off until the next slice, when both can move
  }
  changed.add(ball, ball);
  changed.add(halted, halted);
}

void Collisions::hit_obstacles(Agenda::Batch batch) {
  for (const Impact* impact : batch) {
    __builtin_prefetch(field_.obstacles.circles() + impact->obstacle);
  }
  for (const Impact* impact : batch) {
    hit_obstacle(*impact);
  }
}

inline void Collisions::hit_obstacle(const Impact& impact) {
  Course& course = field_.flight.courses[impact.a];
  field_.history.end(impact.a, course, History::kObstacle | impact.obstacle, impact.time);
  const Motion motion = field_.flight.laws.motion(course);
  bounce(course, motion.velocity, field_.obstacles.towards(impact.obstacle, motion.place));
  changed.add(impact.a, impact.a);
  conclude(impact.a, course);
}

inline void Collisions::bounce(Course& course, Vec velocity, Vec towards) const {
  const Laws& laws = field_.flight.laws;
  const float closing = dot(velocity, towards);
  if (closing > 0) {
    const float squared = dot(towards, towards);
    const bool rests = closing * closing <= laws.resting_speed * laws.resting_speed * squared;
    const float rebound = rests ? 1 : 1 + laws.restitution;
    course.deflect(towards * (-rebound * closing / squared));
  }
}

[[gnu::always_inline]] inline bool Collisions::conclude(Index ball, Course& course) {
  if (course.has(kAsleep)) [[unlikely]] {
    struck_sleepers.push_back(ball);
  }
  if (course.impacts >= kLeastBudget && course.impacts >= impact_budget(course)) [[unlikely]] {
    halt(ball);
    return false;
  }
  if (dot(course.velocity, course.velocity) > kMaxPassingSpeed * kMaxPassingSpeed) [[unlikely]] {
    course.deflect(limited(course.velocity, kMaxPassingSpeed) - course.velocity);
    let_fall(course);
    return false;
  }
  return !course.has(kHeld) || !let_fall(course);
}

bool Collisions::let_fall(Course& course) const {
  const Laws& laws = field_.flight.laws;
  const bool thrown = std::abs(course.velocity.y) > std::abs(laws.gravity) * kTick;
  if (!thrown || (laws.settles && course.has(kPiled))) {
    return false;
  }
  Motion motion = laws.motion(course);
  motion.fall = laws.gravity;
  motion = motion.after(-course.clock);
  course.place = motion.place;
  course.velocity = motion.velocity;
  course.clear(kHeld);
  return true;
}

void Collisions::halt(Index ball) {
  const Laws& laws = field_.flight.laws;
  Course& course = field_.flight.courses[ball];
  if (course.has(kHalted)) {
    return;
  }
  // Where balls settle, so many impacts mean a jam against the ground, which stops the ball dead.
  const Motion motion = laws.motion(course);
  halts.push_back(
      {ball, course.past,
       laws.settles ? Vec{} : limited(motion.velocity, field_.flight.slice.top_speed())});
  course.flags |= kHalted | kHeld;
  course.place = motion.place;
  course.velocity = {};
}

}  // namespace ballworld::sim::physics
