#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <random>
#include <vector>

#include "sim/physics/encounter.hpp"
#include "sim/physics/solid.hpp"

// The scenes that the physics tests and the step benchmark share.
namespace ballworld::sim::physics::setups {

/// The same numbers from every standard library, which its distributions do not promise.
class Dice {
 public:
  explicit Dice(std::uint32_t seed) : engine_(seed) {}

  float between(float low, float high) {
    return low + (high - low) * (static_cast<float>(engine_() >> 8U) / 16'777'216.0F);
  }

  /// Sends a ball in any direction.
  void launch(Ball& ball, float speed) {
    float size = 2;
    while (size > 1 || size < 0.1F) {
      ball.vx = between(-1, 1);
      ball.vy = between(-1, 1);
      size = std::sqrt(ball.vx * ball.vx + ball.vy * ball.vy);
    }
    ball.vx *= speed / size;
    ball.vy *= speed / size;
  }

 private:
  std::mt19937 engine_;
};

struct Setup {
  SolidSpec spec;
  std::vector<Ball> balls;
  int warm_up = 0;       // ticks
  float recycle_at = 0;  // a ball below this, if it is not 0, starts again at the top
};

inline constexpr float kPi = 3.14159265F;
inline constexpr float kRecycledY = 10;

/// Balls on a jittered grid of `columns` squares of side `pitch`, whose first row is at the top.
inline std::vector<Ball> on_grid(std::uint32_t count, std::uint32_t columns, float pitch,
                                 Range radius, Dice& dice) {
  std::vector<Ball> balls;
  for (std::uint32_t i = 0; i < count; ++i) {
    const float size = dice.between(radius.min, radius.max);
    const std::uint32_t row = i / columns;
    const float x = static_cast<float>(i % columns) * pitch + dice.between(size, pitch - size);
    const float y = static_cast<float>(row) * pitch + dice.between(size, pitch - size);
    balls.push_back({i, x, y, 0, 0, size});
  }
  return balls;
}

/// An elastic gas that covers a fifth of a square.
inline Setup gas(std::uint32_t count, std::uint32_t seed = 1) {
  Dice dice(seed);
  const auto columns = static_cast<std::uint32_t>(std::ceil(std::sqrt(count)));
  const float side = std::sqrt(static_cast<float>(count) * kPi * 21 / 0.2F);
  Setup setup{{.width = side, .height = side},
              on_grid(count, columns, side / static_cast<float>(columns), {3, 6}, dice),
              60};
  for (Ball& ball : setup.balls) {
    dice.launch(ball, dice.between(100, 300));
  }
  return setup;
}

/// An elastic gas that covers three quarters of a square.
inline Setup dense_gas(std::uint32_t count, float speed, std::uint32_t seed = 1) {
  constexpr float kPitch = 10.3F;
  Dice dice(seed);
  const auto columns = static_cast<std::uint32_t>(std::ceil(std::sqrt(count)));
  const float side = kPitch * static_cast<float>(columns);
  Setup setup{{.width = side, .height = side}, on_grid(count, columns, kPitch, {4.9F, 5.1F}, dice)};
  for (Ball& ball : setup.balls) {
    dice.launch(ball, speed);
  }
  return setup;
}

/// Balls that fall for ever through 40 rows of pegs, two pegs to a ball.
inline Setup plinko(std::uint32_t count, std::uint32_t seed = 1) {
  constexpr std::uint32_t kRows = 40;
  Dice dice(seed);
  const std::uint32_t columns = std::max(2 * count / kRows, 2U);
  Setup setup{{.width = 30 * static_cast<float>(columns) + 15,
               .height = 1400,
               .gravity = 1000,
               .restitution = 0.5F,
               .may_sleep = false},
              {},
              300,
              1280};
  for (std::uint32_t row = 0; row < kRows; ++row) {
    for (std::uint32_t column = 0; column < columns; ++column) {
      setup.spec.pegs.push_back({static_cast<float>(30 * column + 15 + row % 2 * 15),
                                 static_cast<float>(60 + 30 * row), 4});
    }
  }
  for (std::uint32_t i = 0; i < count; ++i) {
    const std::uint32_t row = i / columns;
    const float x = static_cast<float>(30 * (i % columns)) + dice.between(6, 24);
    setup.balls.push_back({i, x, static_cast<float>(45 + 60 * row) + dice.between(-5, 5), 0, 0, 5});
  }
  return setup;
}

/// Balls that fall into a pile about 50 deep.
inline Setup pile(std::uint32_t count, std::uint32_t seed = 1) {
  Dice dice(seed);
  const float width = std::max(9 * static_cast<float>(count) / 50, 39.0F);
  const auto columns = static_cast<std::uint32_t>(width / 13);
  const float pitch = width / static_cast<float>(columns);
  const std::uint32_t rows = count / columns + 2;
  return {{.width = width,
           .height = pitch * static_cast<float>(rows),
           .gravity = 1000,
           .restitution = 0},
          on_grid(count, columns, pitch, {3, 6}, dice),
          120};
}

struct Field {
  float side = 0;
  std::vector<Glider> gliders;
};

/// Gliders that cover 30% of a square. Their ends are near each other, so they stay evenly spread.
inline Field field(std::uint32_t count, std::uint32_t seed = 1) {
  Dice dice(seed);
  Field made{std::sqrt(static_cast<float>(count) * kPi * 558 / 0.3F)};
  for (std::uint32_t i = 0; i < count; ++i) {
    const float radius = dice.between(10, 35);
    const auto anywhere = [&] { return dice.between(radius, made.side - radius); };
    const auto near = [&](float from) {
      return dice.between(std::max(from - 600, radius), std::min(from + 600, made.side - radius));
    };
    const float x = anywhere();
    const float y = anywhere();
    made.gliders.push_back(
        {i, radius, x, y, near(x), near(y), static_cast<std::uint32_t>(dice.between(360, 480))});
  }
  return made;
}

inline Solid build(const Setup& setup, Engine engine = {}) {
  Solid solid(setup.spec, engine);
  for (const Ball& ball : setup.balls) {
    solid.add(ball);
  }
  return solid;
}

/// One tick, and the recycling that the setup asks for.
inline void advance(Solid& solid, const Setup& setup) {
  solid.step();
  if (setup.recycle_at == 0) {
    return;
  }
  const BallView balls = solid.balls();
  const float line = setup.recycle_at;
  const auto landed = [line](float y) { return y > line; };
  for (auto y = std::ranges::find_if(balls.y, landed); y != balls.y.end();
       y = std::find_if(y, balls.y.end(), landed)) {
    const auto i = static_cast<std::size_t>(y - balls.y.begin());
    solid.move(i, balls.x[i], kRecycledY, 0, 0);
  }
}

}  // namespace ballworld::sim::physics::setups
