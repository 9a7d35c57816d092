#include "sim/board/galton_flight.hpp"

#include <algorithm>
#include <cmath>

namespace ballworld::sim {
namespace {

// Balls differ in pace and height, so that a crowd fans out along its arcs.
constexpr std::int32_t kQuickestHop = 14;
constexpr std::uint64_t kHopPaces = 5;
constexpr Range kLoft{0.7F, 1.3F};
constexpr float kLongestSlotFall = 10 * kTicksPerSecond;

// A ball strikes a peg a little to the side that it will leave by: a sine and its cosine.
constexpr Point kStrikeDirection{0.28F, 0.96F};

// Where a hop begins. The one after the last row ends at the top of the slot.
Point hop_start(const Flight& flight, const GaltonPlan& plan, int row) {
  const Point peg = plan.peg(row, flight.column(row));
  if (row == plan.rows) {
    return {peg.x + flight.drift, peg.y - flight.radius};
  }
  const float reach = plan.peg_radius + flight.radius;
  const float side = ((flight.path >> row) & 1U) != 0 ? reach : -reach;
  return {peg.x + (kStrikeDirection.x * side), peg.y - (kStrikeDirection.y * reach)};
}

// A parabola that at first rises `loft` times as fast as it falls on average.
physics::Ball on_arc(const Flight& flight, Point from, Point to, float loft, std::int32_t tick,
                     std::int32_t ticks) {
  const float share = static_cast<float>(tick) / static_cast<float>(ticks);
  const float rate = kTicksPerSecond / static_cast<float>(ticks);
  const Point way{to.x - from.x, to.y - from.y};
  return {flight.handle,
          from.x + (way.x * share),
          from.y + (way.y * share * (((1 + loft) * share) - loft)),
          way.x * rate,
          way.y * rate * ((2 * (1 + loft) * share) - loft),
          flight.radius};
}

}  // namespace

Flight draw_flight(const ZoneSpec& zone, const GaltonPlan& plan, Generator& generator) {
  Flight flight;
  flight.path = draw_galton_path(zone, generator);
  flight.hop_ticks = kQuickestHop + static_cast<std::int32_t>(generator.below(kHopPaces));
  flight.loft = generator.within(kLoft);
  flight.radius = std::min(generator.within(zone.radius), plan.largest_ball);
  const float play = std::max((0.3F * plan.spacing) - flight.radius, 0.0F);
  flight.drift = generator.between(-play, play);

  // It goes down its slot as fast as it came in.
  const float per_tick = plan.row_height * (2 + flight.loft) / static_cast<float>(flight.hop_ticks);
  const float slot_fall = (plan.floor - plan.peg(plan.rows, 0).y) / per_tick;
  flight.landing_age = flight.strike_age(plan.rows) +
                       static_cast<std::int32_t>(std::ceil(std::min(slot_fall, kLongestSlotFall)));
  return flight;
}

physics::Ball ball_in_flight(const Flight& flight, const GaltonPlan& plan) {
  const Point mouth{plan.centre, plan.largest_ball};
  if (flight.age < 0) {
    return {flight.handle, mouth.x, mouth.y, 0, 0, flight.radius};
  }
  if (flight.age < Flight::kEntryTicks) {
    return on_arc(flight, mouth, hop_start(flight, plan, 0), 0, flight.age, Flight::kEntryTicks);
  }
  const int row = std::min((flight.age - Flight::kEntryTicks) / flight.hop_ticks, plan.rows);
  const Point from = hop_start(flight, plan, row);
  const std::int32_t tick = flight.age - flight.strike_age(row);
  if (row == plan.rows) {
    constexpr float kStraight = -1;
    return on_arc(flight, from, {from.x, plan.floor - flight.radius}, kStraight, tick,
                  flight.landing_age - flight.strike_age(row));
  }
  return on_arc(flight, from, hop_start(flight, plan, row + 1), flight.loft, tick,
                flight.hop_ticks);
}

}  // namespace ballworld::sim
