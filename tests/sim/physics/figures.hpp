#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <vector>

#include "sim/physics/solid.hpp"

// Measures of a zone, worked out in double precision with none of the solver's code.
namespace ballworld::sim::physics::figures {

/// The balls in order of handle.
inline std::vector<Ball> listed(const BallView& view) {
  std::vector<Ball> balls;
  balls.reserve(view.size());
  for (std::size_t i = 0; i < view.size(); ++i) {
    balls.push_back(view[i]);
  }
  std::ranges::sort(balls, {}, &Ball::handle);
  return balls;
}

/// Kinetic energy, and potential energy above the floor.
inline double energy(const std::vector<Ball>& balls, const SolidSpec& spec) {
  double total = 0;
  for (const Ball& ball : balls) {
    const double height = double{spec.height} - ball.radius - ball.y;
    const double speed = std::hypot(double{ball.vx}, double{ball.vy});
    total += double{ball.radius} * ball.radius * (speed * speed / 2 + spec.gravity * height);
  }
  return total;
}

/// Depths as shares of the smaller radius, over the pairs that overlap.
struct Overlaps {
  double mean = 0;
  double worst = 0;
};

inline Overlaps overlaps(std::vector<Ball> balls) {
  std::ranges::sort(balls, {}, [](const Ball& ball) { return ball.x - ball.radius; });
  Overlaps found;
  double pairs = 0;
  const Ball* end = balls.data() + balls.size();
  for (const Ball* a = balls.data(); a != end; ++a) {
    for (const Ball* b = a + 1; b != end && b->x - b->radius < a->x + a->radius; ++b) {
      const double dx = double{a->x} - b->x;
      const double dy = double{a->y} - b->y;
      const double touching = double{a->radius} + b->radius;
      if (dx * dx + dy * dy < touching * touching) {
        const double share = (touching - std::hypot(dx, dy)) / std::min(a->radius, b->radius);
        found.mean += (share - found.mean) / ++pairs;
        found.worst = std::max(found.worst, share);
      }
    }
  }
  return found;
}

/// FNV-1a over the words of the balls, in the solver's order.
inline std::uint64_t hash(const BallView& balls) {
  std::uint64_t state = 0xCBF29CE484222325U;
  const auto mix = [&](const auto& column) {
    for (const auto value : column) {
      state = (state ^ std::bit_cast<std::uint32_t>(value)) * 0x100000001B3U;
    }
  };
  mix(balls.handle);
  for (const auto& column : {balls.x, balls.y, balls.vx, balls.vy}) {
    mix(column);
  }
  return state;
}

}  // namespace ballworld::sim::physics::figures
