#include "sim/physics/easing.hpp"

namespace ballworld::sim::physics {
namespace {

constexpr float kOverlapUndone = 0.6F;  // in one tick; all of it would overshoot in a crowd
// In radii a tick. Obstacles push twice as far as balls can, so no ball is pushed through one.
constexpr float kShiftByBalls = 0.25F;
constexpr float kShiftByObstacle = 0.5F;
constexpr Index kSwampingOverlaps = 5;

}  // namespace

void Easing::ease(Flight& flight, const Obstacles& obstacles, std::span<const Neighbours> groups) {
  const BallArrays& balls = flight.balls;
  moved_.clear();
  const auto shift = [&](Index ball, Vec by, Index overlaps) {
    if (!flight.has(ball, kEased)) {
      flight.courses[ball].flags |= kEased;
      moved_.push_back(ball);
      fit(shifts_, balls.count);
      shifts_[ball] = {};
    }
    shifts_[ball] = {shifts_[ball].by + by, shifts_[ball].overlaps + overlaps};
  };
  for (const Neighbours& group : groups) {
    for (const auto& [a, b, touch] : group.overlaps) {
      // A slant lets a row of balls that is too long for its place buckle.
      const Vec normal =
          touch.normal + parting_direction(balls.handle[a], balls.handle[b]) * 0.125F;
      shift(a, normal * (touch.gap * kOverlapUndone * flight.share(a, b)), 1);
      shift(b, normal * (-touch.gap * kOverlapUndone * flight.share(b, a)), 1);
    }
    for (const Index ball : group.embedded) {
      shift(ball, {}, 0);
    }
  }
  std::ranges::sort(moved_);

  // Under gravity a ball would sink into those that it overlaps as fast as it is eased out.
  const Index swamping = flight.laws.gravity == 0 ? kSwampingOverlaps : 1;
  swamped_.clear();
  for (const Index ball : moved_) {
    Course& course = flight.courses[ball];
    if (shifts_[ball].overlaps >= swamping) {
      swamped_.emplace_back(ball, course.velocity);
    }
    const float radius = course.radius;
    Vec place = course.place + limited(shifts_[ball].by, kShiftByBalls * radius);
    near_.clear();
    obstacles.for_each_near(Box::around(place, radius), [&](Index id) { near_.push_back(id); });
    std::ranges::sort(near_);
    near_.erase(std::ranges::unique(near_).begin(), near_.end());
    for (const Index id : near_) {
      const Touch touch = obstacles.touch(id, place, radius);
      place = place + touch.normal * std::clamp(touch.gap, -kShiftByObstacle * radius, 0.0F);
    }
    const Vec last = flight.laws.size - Vec{radius, radius};
    course.place = {std::max(std::min(place.x, last.x), radius),
                    std::max(std::min(place.y, last.y), radius)};
  }
}

void Easing::halt_swamped(Flight& flight) const {
  for (const auto& [ball, velocity] : swamped_) {
    flight.courses[ball].flags |= kHalted | kHeld;
    flight.courses[ball].velocity = {};
  }
}

void Easing::release_swamped(Flight& flight) const {
  for (const auto& [ball, velocity] : swamped_) {
    flight.balls.set_velocity(ball, velocity);
  }
}

}  // namespace ballworld::sim::physics
