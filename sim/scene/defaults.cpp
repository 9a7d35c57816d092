#include "sim/scene/defaults.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "sim/board/plinko_plan.hpp"
#include "sim/scene/area.hpp"

namespace ballworld::sim {
namespace {

Range usual_radius(const ZoneSpec& zone) {
  if (zone.board) {
    const float gap = zone.board->spacing - (2 * zone.board->peg_radius);
    const float radius = std::max(kMinRadius, std::floor(gap / 3));
    return {radius, radius};
  }
  switch (zone.rule) {
    case Rule::encounter:
      return {10, 35};
    case Rule::spring:
      return {10, 20};
    case Rule::galton:
      return {6, 6};
    case Rule::solid:
      break;
  }
  return {3, 6};
}

}  // namespace

Range default_radius(const ZoneSpec& zone) {
  const Range usual = usual_radius(zone);
  return {std::min(usual.min, largest_radius(zone)), std::min(usual.max, largest_radius(zone))};
}

std::uint32_t default_max_balls(const ZoneSpec& zone) {
  const std::uint64_t room = zone.rule == Rule::galton ? 100'000 : 5'000;
  return static_cast<std::uint32_t>(
      std::min<std::uint64_t>(zone.balls.size() + zone.count + room, kMaxBalls));
}

std::vector<Prize> default_slots(const ZoneSpec& zone, float ball_radius) {
  constexpr std::array kPointsFromCentre{10, 20, 50, 100};
  const std::size_t count = std::min(static_cast<std::size_t>(zone.board->columns),
                                     PlinkoPlan(zone).most_slots(ball_radius));
  std::vector<Prize> slots(count);
  for (std::size_t i = 0; i < count; ++i) {
    const std::size_t half_slots_out = count - 1 - (2 * std::min(i, count - 1 - i));
    slots[i].points = kPointsFromCentre.at(half_slots_out * kPointsFromCentre.size() / count);
  }
  return slots;
}

}  // namespace ballworld::sim
