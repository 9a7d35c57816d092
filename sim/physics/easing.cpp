#include "sim/physics/easing.hpp"

namespace ballworld::sim::physics {
namespace {

constexpr float kOverlapUndone = 0.6F;  // in one tick; all of it would overshoot in a crowd
// In radii a tick. Obstacles push twice as far as balls can, so no ball is pushed through one.
constexpr float kShiftByBalls = 0.25F;
constexpr float kShiftByObstacle = 0.5F;

}  // namespace

void Easing::ease(Flight& flight, const Obstacles& obstacles, std::span<const Neighbours> groups) {
  BallArrays& balls = flight.balls;
  moved_.clear();
  const auto shift = [&](Index ball, Vec by) {
    if (!flight.has(ball, kEased)) {
      flight.flags[ball] |= kEased;
      moved_.push_back(ball);
      fit(shifts_, balls.count);
      shifts_[ball] = {};
    }
    shifts_[ball] = shifts_[ball] + by;
  };
  for (const Neighbours& group : groups) {
    for (const auto& [a, b, touch] : group.overlaps) {
      shift(a, touch.normal * (touch.gap * kOverlapUndone * flight.share(a, b)));
      shift(b, touch.normal * (-touch.gap * kOverlapUndone * flight.share(b, a)));
    }
    for (const Index ball : group.embedded) {
      shift(ball, {});
    }
  }
  std::ranges::sort(moved_);

  for (const Index ball : moved_) {
    const float radius = balls.radius[ball];
    Vec place = balls.place(ball) + limited(shifts_[ball], kShiftByBalls * radius);
    near_.clear();
    obstacles.for_each_near(Box::around(place, radius), [&](Index id) { near_.push_back(id); });
    std::ranges::sort(near_);
    near_.erase(std::ranges::unique(near_).begin(), near_.end());
    for (const Index id : near_) {
      const Touch touch = obstacles.touch(id, place, radius);
      place = place + touch.normal * std::clamp(touch.gap, -kShiftByObstacle * radius, 0.0F);
    }
    const Vec last = flight.laws.size - Vec{radius, radius};
    balls.set_place(ball, {std::max(std::min(place.x, last.x), radius),
                           std::max(std::min(place.y, last.y), radius)});
  }
}

}  // namespace ballworld::sim::physics
