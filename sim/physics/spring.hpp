#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

#include "ballworld/sim/world.hpp"
#include "sim/physics/balls.hpp"

namespace ballworld::sim::physics {

struct SpringSpec {
  float width = 0;
  float height = 0;
  float spring = 0.03F;  // velocity per tick gained for each unit of overlap
  float bounce = 0.8F;
  float friction = 1;
};

/// Soft balls that push each other apart. `balls()`, in its order, is the whole state.
class Spring {
 public:
  explicit Spring(SpringSpec spec, Engine engine = {});
  Spring(Spring&& other) noexcept;
  Spring& operator=(Spring&& other) noexcept;
  ~Spring();

  [[nodiscard]] BallView balls() const;
  void add(const Ball& ball);
  /// Takes rising indices into `balls()`.
  void remove(std::span<const std::uint32_t> indices);
  void clear();
  /// Gives the ball at `index` a new place and velocity. No index changes.
  void move(std::size_t index, float x, float y, float vx, float vy);
  /// Whether the circle is inside the box and clear of every ball.
  [[nodiscard]] bool is_free(float x, float y, float radius);

  void step();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace ballworld::sim::physics
