#pragma once

#include <string>

#include "ballworld/sim/world.hpp"

// Each gives the first value that is out of range for the zone, as "field: cause", or nothing.
namespace ballworld::sim {

std::string range_fault(const ZoneSpec& zone, const Drop& drop);
std::string range_fault(const ZoneSpec& zone, const Spawn& spawn);

}  // namespace ballworld::sim
