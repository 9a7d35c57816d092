#pragma once

#include <gtest/gtest.h>

#include <cstdlib>

#include "tests/sim/physics/figures.hpp"
#include "tests/sim/physics/setups.hpp"

namespace ballworld::sim::physics {

inline constexpr double kSecondsPerTick = 1.0 / kTicksPerSecond;

/// `quick`, or `thorough` when the long tests are asked for.
inline std::uint32_t scaled(std::uint32_t quick, std::uint32_t thorough) {
  return std::getenv("BALLWORLD_LONG_TESTS") != nullptr ? thorough : quick;
}

inline void run_for(Solid& solid, int ticks) {
  for (int tick = 0; tick < ticks; ++tick) {
    solid.step();
  }
}

inline std::vector<Ball> balls_of(const Solid& solid) {
  return figures::listed(solid.balls());
}

inline std::vector<Ball> balls_after(const setups::Setup& setup, int ticks) {
  Solid solid = setups::build(setup);
  run_for(solid, ticks);
  return balls_of(solid);
}

/// Fails for a value that is not a number, too.
inline testing::AssertionResult all_inside(const Solid& solid, const SolidSpec& spec) {
  const BallView view = solid.balls();
  for (std::size_t i = 0; i < view.size(); ++i) {
    const Ball ball = view[i];
    const bool inside = ball.x >= ball.radius && ball.x <= spec.width - ball.radius &&
                        ball.y >= ball.radius && ball.y <= spec.height - ball.radius &&
                        std::hypot(ball.vx, ball.vy) <= kMaxSpeed * 1.0001F;
    if (!inside) {
      return testing::AssertionFailure() << "ball " << ball.handle << " at " << ball.x << ", "
                                         << ball.y << " going " << ball.vx << ", " << ball.vy;
    }
  }
  return testing::AssertionSuccess();
}

}  // namespace ballworld::sim::physics
