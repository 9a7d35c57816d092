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

void Neighbours::clear() {
  pairs.clear();
  obstacles.count = 0;
  overlaps.clear();
  embedded.clear();
  disturbed.clear();
  crossing.count = 0;
}

void Neighbours::add_pairs(const Zone& zone, PairList& candidates, Span own, std::size_t group) {
  const Flight& flight = zone.flight;
  const Laws& laws = flight.laws;
  const Discs balls = flight.balls.discs();
  const bool weightless = laws.gravity == 0;
  Gaps& gaps = scratch_.gaps;
  for_chunks({0, candidates.count}, Gaps::kSize, [&](Span chunk) {
    zone.kernels.measure(balls, balls, candidates, chunk, weightless ? 0 : laws.margin,
                         laws.resting_speed, gaps);
    const std::size_t known = pairs.size();
    pairs.resize(known + gaps.close_count);
    NearPair* next = pairs.data() + known;
    std::array<Index, Gaps::kSize> touching;
    std::size_t touches = 0;
    for (const Index k : std::span(gaps.close.data(), gaps.close_count)) {
      const Index a = candidates.a[chunk.begin + k];
      const Index b = candidates.b[chunk.begin + k];
      if (!weightless && (flight.has(a, kAsleep) || flight.has(b, kAsleep))) {
        if (!flight.both(a, b, kAsleep)) {
          disturbed.push_back(flight.has(a, kAsleep) ? a : b);
        }
      } else if (!own.has(b)) {
        crossing.add(a, b);
      } else {
        *next++ = {a, b, gaps.time[k]};
        touching[touches] = k;
        touches += (weightless ? gaps.gap[k] < -laws.margin
                               : within_reach(laws, gaps.gap[k], gaps.approach[k],
                                              flight.both(a, b, kPiled)))
                       ? 1
                       : 0;
      }
    }
    pairs.resize(static_cast<std::size_t>(next - pairs.data()));

    fit(contacts_, touches);
    contact_count_ = 0;
    for (const Index k : std::span(touching.data(), touches)) {
      classify(zone, candidates.a[chunk.begin + k], candidates.b[chunk.begin + k],
               {{gaps.nx[k], gaps.ny[k]}, gaps.gap[k]}, gaps.approach[k]);
    }
    zone.contacts.add(group, {contacts_.data(), contact_count_});
  });
}

[[gnu::always_inline]] inline void Neighbours::classify(const Zone& zone, Index a, Index b,
                                                        Touch touch, float approach) {
  const Flight& flight = zone.flight;
  const Laws& laws = flight.laws;
  const BallArrays& balls = flight.balls;
  // The smaller ball goes first. Which that is cannot be foreseen, so there is no branch on it.
  const auto rank = [&](Index i) {
    return std::uint64_t{std::bit_cast<Index>(balls.radius[i])} << 32U | balls.handle[i];
  };
  const Index swap = rank(b) < rank(a) ? 1 : 0;
  const Index exchange = (a ^ b) & (0 - swap);
  a ^= exchange;
  b ^= exchange;
  touch.normal = touch.normal * static_cast<float>(1 - 2 * static_cast<int>(swap));

  if (touch.gap < -laws.margin) {
    if (dot(touch.normal, touch.normal) == 0) {
      touch.normal = parting_direction(balls.handle[a], balls.handle[b]);
    }
    // Balls in a pile must bear each other's weight, however far they have been pressed together.
    if (laws.gravity == 0 || flight.both(a, b, kFresh)) {
      overlaps.push_back({a, b, touch});
      return;
    }
  }
  const float push = zone.memory.recall(balls.handle[a], balls.handle[b]);
  const Vec velocity = balls.velocity(a) - balls.velocity(b);
  const float resting = laws.resting_speed;
  if (dot(velocity, velocity) > resting * resting) {
    const bool piled = flight.both(a, b, kPiled);
    if ((std::abs(approach) > resting && !absorbs(laws, touch, push, piled)) ||
        grazes(laws, touch, velocity, balls.radius[a] + balls.radius[b])) {
      return;
    }
  }
  contacts_[contact_count_++] = {a, b, balls.handle[b], touch, flight.share(a, b), push};
}

void Neighbours::add_obstacles(const Zone& zone, const Discs& envelopes, Span span,
                               std::size_t group) {
  const Flight& flight = zone.flight;
  const Laws& laws = flight.laws;
  const BallArrays& balls = flight.balls;
  zone.obstacles.find(balls.discs(), envelopes, span, scratch_, obstacles);
  fit(contacts_, scratch_.touching.count);
  contact_count_ = 0;
  for (Index pair = 0; pair < scratch_.touching.count; ++pair) {
    const Index ball = scratch_.touching.a[pair];
    const Index id = scratch_.touching.b[pair];
    const Touch touch = zone.obstacles.touch(id, balls.place(ball), balls.radius[ball]);
    const float approach = dot(balls.velocity(ball), touch.normal);
    if (!within_reach(laws, touch.gap, approach, false) || flight.has(ball, kAsleep)) {
      continue;
    }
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
        (id < Obstacles::kWalls ||
         !grazes(laws, touch, balls.velocity(ball), 2 * balls.radius[ball]))) {
      contacts_[contact_count_++] = {.a = ball, .key = key, .touch = touch, .push = push};
    }
  }
  zone.contacts.add(group, {contacts_.data(), contact_count_});
}

}  // namespace ballworld::sim::physics
