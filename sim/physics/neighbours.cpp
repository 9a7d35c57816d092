#include "sim/physics/neighbours.hpp"

#include <utility>

namespace ballworld::sim::physics {
namespace {

/// Whether a gap is small enough to close in this tick at a resting pace.
/// In a pile neither ball is falling, so gaps close more slowly.
bool within_reach(const Laws& laws, float gap, float approach, bool piled) {
  return gap < std::min(laws.touching * (1 - 0.75F * static_cast<float>(piled)) +
                            std::max(approach, 0.0F) * kTick,
                        laws.margin);
}

/// Whether a ball passes a curved surface so fast that a flat contact would stop it wrongly.
bool grazes(const Laws& laws, const Touch& touch, Vec velocity, float radius) {
  const float slide = dot(velocity, {-touch.normal.y, touch.normal.x}) * kTick;
  return touch.gap > 0 && slide * slide > 2 * radius * laws.margin;
}

/// Whether a contact takes an approach of any speed: nothing would bounce, or it is part of a pile.
bool absorbs(const Laws& laws, const Touch& touch, float push, bool piled) {
  return laws.restitution == 0 || (laws.settles && (push > 0 || piled || touch.gap < -laws.margin));
}

}  // namespace

void Neighbours::clear_obstacles() {
  obstacles.count = 0;
  reached_count_ = 0;
}

void Neighbours::find_obstacles(const Zone& zone, const Paths& paths) {
  const float margin = zone.flight.laws.margin;
  const Index near = obstacles.count;
  touching_.count = 0;
  candidates.count = 0;
  zone.obstacles.find_pieces(paths, candidates);
  candidates.for_batches([&](Pairs batch) {
    zone.kernels.sift_circles(zone.flight.courses.data(), zone.obstacles.circles(), batch,
                              {zone.flight.slice.seconds(), margin, margin}, obstacles, touching_);
  });
  zone.obstacles.name_owners(obstacles, near);
  zone.obstacles.name_owners(touching_, 0);
  const Index walls = obstacles.count;
  zone.obstacles.find_walls(paths, obstacles);
  for (Index pair = walls; pair < obstacles.count; ++pair) {
    touching_.add(obstacles.a[pair], obstacles.b[pair]);
  }

  fit(reached_, reached_count_ + touching_.count);
  for (Index pair = 0; pair < touching_.count; ++pair) {
    const Course& course = zone.flight.courses[touching_.a[pair]];
    const Touch touch = zone.obstacles.touch(touching_.b[pair], course.place, course.radius);
    reached_[reached_count_] = {touching_.a[pair], touching_.b[pair], touch};
    reached_count_ +=
        within_reach(zone.flight.laws, touch.gap, dot(course.velocity, touch.normal), false) ? 1
                                                                                             : 0;
  }
}

void Neighbours::clear() {
  pairs.count = 0;
  overlaps.clear();
  embedded.clear();
  disturbed.clear();
  crossing.count = 0;
}

void Neighbours::add_pairs(const Zone& zone, PairList& found, Span own, std::size_t group) {
  if (found.count == 0) {
    return;
  }
  const Flight& flight = zone.flight;
  const Laws& laws = flight.laws;
  const Course* courses = flight.courses.data();
  const Index known = pairs.count;
  touching_.count = 0;
  // Without gravity nothing rests, so only a deep overlap counts as touching.
  const Nearness nearness{flight.slice.seconds(), laws.margin,
                          laws.gravity == 0 ? -laws.margin : laws.margin};
  found.for_batches([&](Pairs batch) {
    zone.kernels.sift_balls(courses, courses, batch, nearness, pairs, touching_);
  });

  Index outside = 0;
  for (const Index b : std::span(pairs.b).subspan(known, pairs.count - known)) {
    outside |= own.has(b) ? 0 : 1;
  }
  if (zone.has_sleepers || outside != 0) {
    const auto sleeps = [&](Index a, Index b) {
      return ((courses[a].flags | courses[b].flags) & kAsleep) != 0;
    };
    touching_.keep([&](Index a, Index b) { return !sleeps(a, b) && own.has(b); });
    pairs.keep(
        [&](Index a, Index b) {
          if (!sleeps(a, b)) {
            crossing.add(a, b, own.has(b) ? 0 : 1);
            return own.has(b);
          }
          if (!flight.both(a, b, kAsleep)) {
            disturbed.push_back(flight.has(a, kAsleep) ? a : b);
          }
          return false;
        },
        known);
  }

  touching_.for_batches([&](Pairs batch) { add_contacts(zone, batch, group); });
}

void Neighbours::add_contacts(const Zone& zone, Pairs batch, std::size_t group) {
  const Laws laws = zone.flight.laws;
  Gaps gaps;
  zone.kernels.measure(zone.flight.courses.data(), zone.flight.balls.handle.data(), batch, gaps);
  for (Index k = 0; laws.gravity != 0 && k < batch.count; ++k) {
    zone.memory.prefetch(gaps.handle_a[k]);
  }
  fit(contacts_, batch.count);
  Contact* next = contacts_.data();
  for (Index k = 0; k < batch.count; ++k) {
    Touch touch{{gaps.nx[k], gaps.ny[k]}, gaps.gap[k]};
    if (touch.gap < -laws.margin) {
      if (dot(touch.normal, touch.normal) == 0) {
        touch.normal = parting_direction(gaps.handle_a[k], gaps.handle_b[k]);
      }
      // Balls in a pile must bear each other's weight, however far they have been pressed together.
      if (laws.gravity == 0 || (gaps.both_flags[k] & kFresh) != 0) {
        overlaps.push_back({gaps.a[k], gaps.b[k], touch});
        continue;
      }
    }
    if (laws.gravity == 0) {
      continue;
    }
    const float push = zone.memory.recall(gaps.handle_a[k], gaps.handle_b[k]);
    const bool piled = (gaps.both_flags[k] & kPiled) != 0;
    const float approach = gaps.approach[k];
    if (gaps.speed_squared[k] > laws.resting_speed * laws.resting_speed) {
      const Course& a = zone.flight.courses[gaps.a[k]];
      const Course& b = zone.flight.courses[gaps.b[k]];
      if ((std::abs(approach) > laws.resting_speed && !absorbs(laws, touch, push, piled)) ||
          grazes(laws, touch, a.velocity - b.velocity, a.radius + b.radius)) {
        continue;
      }
    }
    *next = {gaps.a[k], gaps.b[k], gaps.handle_b[k], touch, gaps.share[k], push};
    next += within_reach(laws, touch.gap, approach, piled) ? 1 : 0;
  }
  zone.contacts.add(group, {contacts_.data(), next});
}

void Neighbours::add_obstacle_contacts(const Zone& zone, std::size_t group) {
  const Flight& flight = zone.flight;
  const Laws& laws = flight.laws;
  const BallArrays& balls = flight.balls;
  constexpr std::size_t kAhead = 12;  // contacts, for memory to be fetched meanwhile
  fit(contacts_, reached_count_);
  Contact* next = contacts_.data();
  for (std::size_t i = 0; i < reached_count_; ++i) {
    if (laws.gravity != 0 && i + kAhead < reached_count_) {
      zone.memory.prefetch(balls.handle[reached_[i + kAhead].a]);
    }
    const auto& [ball, id, touch] = reached_[i];
    const Course& course = flight.courses[ball];
    if (course.has(kAsleep)) {
      continue;
    }
    const float approach = dot(course.velocity, touch.normal);
    const Index key = ContactMemory::key_of_obstacle(id);
    const float push = laws.gravity == 0 ? 0 : zone.memory.recall(balls.handle[ball], key);
    if (touch.gap < -laws.margin && push == 0) {
      embedded.push_back(ball);
      continue;
    }
    const float arrival_squared =
        approach * approach + 2 * laws.gravity * touch.normal.y * std::max(touch.gap, 0.0F);
    const bool rests = arrival_squared <= laws.resting_speed * laws.resting_speed ||
                       absorbs(laws, touch, push, flight.has(ball, kPiled));
    if (laws.gravity != 0 && rests &&
        (id < Obstacles::kWalls || !grazes(laws, touch, course.velocity, 2 * course.radius))) {
      *next++ = {.a = ball, .key = key, .touch = touch, .push = push};
    }
  }
  zone.contacts.add(group, {contacts_.data(), next});
}

}  // namespace ballworld::sim::physics
