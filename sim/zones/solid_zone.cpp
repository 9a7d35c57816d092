#include "sim/zones/solid_zone.hpp"

namespace ballworld::sim {

std::unique_ptr<Zone> make_solid_zone(const ZoneSetup& setup) {
  const ZoneSpec& zone = setup.spec;
  return std::make_unique<SolidZone>(
      setup,
      physics::SolidSpec{zone.width, zone.height, zone.gravity, zone.restitution, zone.pegs});
}

}  // namespace ballworld::sim
