#include <cmath>

#include "sim/scene/wording.hpp"
#include "sim/zones/hard_zone.hpp"

namespace ballworld::sim {
namespace {

class SolidZone final : public HardZone {
 public:
  explicit SolidZone(const ZoneSetup& setup)
      : HardZone(setup, physics::SolidSpec{setup.spec.width, setup.spec.height, setup.spec.gravity,
                                           setup.spec.restitution, setup.spec.pegs}),
        most_cover_(kMaxCover * open_area(setup.spec)) {}

 private:
  // Multiples of 1/64 add up exactly, so the total does not depend on who came and went.
  static double cover_of(float radius) { return std::floor(64 * disc_area(radius)) / 64; }

  std::string crowding_fault(std::span<const float> radii) override {
    double cover = cover_;
    for (const float radius : radii) {
      cover += cover_of(radius);
    }
    return cover <= most_cover_ ? ""
                                : "balls may cover at most " + shown(100 * kMaxCover) + "% of it";
  }

  void add(const physics::Ball& ball) override {
    cover_ += cover_of(ball.radius);
    HardZone::add(ball);
  }

  void remove_at(std::span<const std::uint32_t> indices) override {
    const std::span<const float> radii = balls().radius;
    for (const std::uint32_t index : indices) {
      cover_ -= cover_of(radii[index]);
    }
    HardZone::remove_at(indices);
  }

  double most_cover_;
  double cover_ = 0;
};

}  // namespace

std::unique_ptr<Zone> make_solid_zone(const ZoneSetup& setup) {
  return std::make_unique<SolidZone>(setup);
}

}  // namespace ballworld::sim
