#include <algorithm>
#include <cmath>

#include "sim/physics/spring.hpp"
#include "sim/zones/box_zone.hpp"

namespace ballworld::sim {
namespace {

constexpr float kSpringStartMargin = 30;

// Balls start on a diagonal. These shares of the range of speeds make the default range give
// 180 to 360 across and 180 to 300 down.
constexpr float kSlowestShare = 0.7072F;
constexpr float kFastestAcrossShare = 0.768F;
constexpr float kFastestDownShare = 0.64F;

float length_of(Point velocity) {
  return std::sqrt((velocity.x * velocity.x) + (velocity.y * velocity.y));
}

Point with_length(Point velocity, float length) {
  const float scale = length / length_of(velocity);
  return {velocity.x * scale, velocity.y * scale};
}

class SpringZone final : public BoxZone<physics::Spring> {
 public:
  explicit SpringZone(const ZoneSetup& setup)
      : BoxZone(setup, physics::SpringSpec{setup.spec.width, setup.spec.height, setup.spec.spring,
                                           setup.spec.bounce, setup.spec.friction}) {}

  void step(std::vector<Landing>& landings) override {
    BoxZone::step(landings);
    if (spec().min_speed > 0) {
      speed_up_slow_balls();
    }
  }

 private:
  static constexpr float kStill = 0.001F;  // units a second; too slow to have a direction

  [[nodiscard]] Area starting_area() const override {
    const float spare = std::min(spec().width, spec().height) - (2 * spec().radius.max);
    return area_of(spec()).inset(std::min(kSpringStartMargin, spare / 4));
  }

  Point starting_velocity() override {
    const Range speed = spec().speed;
    const float slowest = kSlowestShare * speed.min;
    const Point velocity{generator().signed_within({slowest, kFastestAcrossShare * speed.max}),
                         generator().signed_within({slowest, kFastestDownShare * speed.max})};
    return length_of(velocity) > std::max(speed.max, kStill) ? with_length(velocity, speed.max)
                                                             : velocity;
  }

  // A ball at rest takes one second to reach `min_speed`.
  void speed_up_slow_balls() {
    const float wanted = spec().min_speed;
    const float gain = wanted / kTicksPerSecond;
    std::vector<std::pair<std::size_t, physics::Ball>> slow;
    const physics::BallView view = balls();
    for (std::size_t i = 0; i < view.size(); ++i) {
      if ((view.vx[i] * view.vx[i]) + (view.vy[i] * view.vy[i]) < wanted * wanted) {
        slow.emplace_back(i, view[i]);
      }
    }
    for (const auto& [index, ball] : slow) {
      const float speed = length_of({ball.vx, ball.vy});
      const Point velocity = speed < kStill ? random_velocity({gain, gain}, generator())
                                            : with_length({ball.vx, ball.vy}, speed + gain);
      solver().move(index, ball.x, ball.y, velocity.x, velocity.y);
    }
  }
};

}  // namespace

std::unique_ptr<Zone> make_spring_zone(const ZoneSetup& setup) {
  return std::make_unique<SpringZone>(setup);
}

}  // namespace ballworld::sim
