#pragma once

#include <cstdint>
#include <vector>

#include "ballworld/sim/scene.hpp"

// The defaults that depend on the rest of a zone, whose sizes must have been checked.
namespace ballworld::sim {

Range default_radius(const ZoneSpec& zone);
std::uint32_t default_max_balls(const ZoneSpec& zone);
/// One slot for each column if the ball fits, worth more towards the sides.
std::vector<Prize> default_slots(const ZoneSpec& zone, float ball_radius);

}  // namespace ballworld::sim
