#include "sim/zones/command_checks.hpp"

#include <initializer_list>

#include "sim/scene/area.hpp"
#include "sim/scene/wording.hpp"

namespace ballworld::sim {
namespace {

struct CommandField {
  const char* name;
  std::optional<double> value;
  double low;
  double high;
};

std::string first_field_fault(std::initializer_list<CommandField> fields) {
  for (const CommandField& field : fields) {
    const std::string fault = range_fault(field.value.value_or(field.low), field.low, field.high);
    if (!fault.empty()) {
      return field.name + (": " + fault);
    }
  }
  return {};
}

}  // namespace

std::string range_fault(const ZoneSpec& zone, const Drop& drop) {
  const bool aimed = zone.board && zone.board->aim == Aim::free;
  return first_field_fault(
      {{"count", drop.count, 1, kMaxBalls}, {"x", aimed ? drop.x : std::nullopt, 0, zone.width}});
}

std::string range_fault(const ZoneSpec& zone, const Spawn& spawn) {
  if (const std::string fault = speed_fault(spawn.vx.value_or(0), spawn.vy.value_or(0));
      !fault.empty()) {
    return "vx, vy: " + fault;
  }
  return first_field_fault({{"count", spawn.count, 1, kMaxBalls},
                            {"x", spawn.x, 0, zone.width},
                            {"y", spawn.y, 0, zone.height},
                            {"radius", spawn.radius, kMinRadius, largest_radius(zone)}});
}

}  // namespace ballworld::sim
