#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

#include "ballworld/sim/world.hpp"
#include "sim/physics/balls.hpp"

namespace ballworld::sim::physics {

/// A ball that goes from (x0, y0) to (x1, y1) and back for ever.
struct Glider {
  Handle handle = 0;
  float radius = 0;
  float x0 = 0;
  float y0 = 0;
  float x1 = 0;
  float y1 = 0;
  std::uint32_t leg_ticks = 1;  // each way; 1 to 2^20
  std::uint32_t phase = 0;      // ticks since it left (x0, y0); below 2 * leg_ticks
};

/// Balls that drift through each other. They stay in the order added, and the gliders are the
/// whole state.
class Encounter {
 public:
  Encounter(float width, float height, Engine engine = {});
  Encounter(Encounter&& other) noexcept;
  Encounter& operator=(Encounter&& other) noexcept;
  ~Encounter();

  [[nodiscard]] BallView balls() const;
  [[nodiscard]] Glider glider(std::size_t index) const;
  /// 1 for each ball of `balls()` that overlaps another now, else 0.
  [[nodiscard]] std::span<const std::uint8_t> meeting();
  void add(const Glider& glider);
  /// Takes rising indices into `balls()`.
  void remove(std::span<const std::uint32_t> indices);
  void clear();

  /// Moves every ball and finds who meets.
  void step();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace ballworld::sim::physics
