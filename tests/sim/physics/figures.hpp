#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <complex>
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

/// The places of elastic, weightless balls after a tick in which the earliest of all possible
/// impacts is played, again and again.
inline std::vector<Ball> played_in_turn(std::vector<Ball> balls, const SolidSpec& spec) {
  using Point = std::complex<double>;
  const auto dot = [](Point a, Point b) { return a.real() * b.real() + a.imag() * b.imag(); };
  std::vector<Point> places;
  std::vector<Point> velocities;
  for (const Ball& ball : balls) {
    places.emplace_back(ball.x, ball.y);
    velocities.emplace_back(ball.vx, ball.vy);
  }
  for (double left = 1.0 / kTicksPerSecond; left > 0;) {
    struct Next {
      double wait;
      std::size_t a = 0, b = 0;
      Point wall;  // its normal
    } next{left};
    for (std::size_t a = 0; a < balls.size(); ++a) {
      for (const Point wall : {Point(1, 0), Point(0, 1), Point(-1, 0), Point(0, -1)}) {
        const double gap = std::max(dot(wall, {spec.width, spec.height}), 0.0) -
                           dot(wall, places[a]) - balls[a].radius;
        if (const double speed = dot(wall, velocities[a]); speed > 0 && gap / speed < next.wait) {
          next = {gap / speed, a, a, wall};
        }
      }
      for (std::size_t b = 0; b < a; ++b) {
        const Point apart = places[b] - places[a];
        const Point velocity = velocities[a] - velocities[b];
        const double nearing = dot(apart, velocity);
        const double touching = double{balls[a].radius} + balls[b].radius;
        const double excess = dot(apart, apart) - touching * touching;
        const double discriminant = nearing * nearing - dot(velocity, velocity) * excess;
        if (nearing > 0 && discriminant > 0) {
          const double wait = excess / (nearing + std::sqrt(discriminant));
          next = wait < next.wait ? Next{wait, a, b} : next;
        }
      }
    }
    for (std::size_t i = 0; i < balls.size(); ++i) {
      places[i] += velocities[i] * next.wait;
    }
    left -= next.wait;
    const auto [wait, a, b, wall] = next;
    velocities[a] -= 2 * dot(wall, velocities[a]) * wall;
    if (a != b) {
      const Point apart = places[b] - places[a];
      const double mass_a = std::pow(balls[a].radius, 2);
      const double mass_b = std::pow(balls[b].radius, 2);
      const Point blow = 2 * dot(apart, velocities[a] - velocities[b]) * apart /
                         (dot(apart, apart) * (mass_a + mass_b));
      velocities[a] -= blow * mass_b;
      velocities[b] += blow * mass_a;
    }
  }
  for (std::size_t i = 0; i < balls.size(); ++i) {
    balls[i].x = static_cast<float>(places[i].real());
    balls[i].y = static_cast<float>(places[i].imag());
  }
  return balls;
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
