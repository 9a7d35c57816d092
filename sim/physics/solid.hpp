#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ballworld/sim/world.hpp"
#include "sim/physics/balls.hpp"

namespace ballworld::sim::physics {

struct SolidSpec {
  float width = 0;
  float height = 0;
  float gravity = 0;  // units a second squared, downwards
  float restitution = 1;
  std::vector<Peg> pegs;
  std::vector<Capsule> barriers;  // slot dividers and shaped sides; they report no hits
  bool may_sleep = true;
  bool lone = false;  // balls pass through each other, and each moves as it would alone
};

/// Contacts that close no faster than this, in units a second, do not bounce.
[[nodiscard]] float resting_speed(const SolidSpec& spec);

/// Hard discs in a box. The caller keeps every value finite, and every ball narrower than the box.
class Solid {
 public:
  explicit Solid(const SolidSpec& spec, Engine engine = {});
  Solid(Solid&& other) noexcept;
  Solid& operator=(Solid&& other) noexcept;
  ~Solid();

  [[nodiscard]] BallView balls() const;
  /// A ball that overlaps a ball, a peg or a wall is eased out of it.
  void add(const Ball& ball);
  /// Takes rising indices into `balls()`, and wakes whatever rested on those balls.
  void remove(std::span<const std::uint32_t> indices);
  void clear();
  /// Gives the ball at `index` a new place and velocity, and wakes it. No index changes.
  void move(std::size_t index, float x, float y, float vx, float vy);
  /// Whether the circle is inside the box and clear of every ball, peg and barrier.
  [[nodiscard]] bool is_free(float x, float y, float radius);

  void step();

  [[nodiscard]] std::size_t sleeping_count() const;
  /// The pegs struck since the last call, as rising indices.
  [[nodiscard]] std::vector<std::uint32_t> take_peg_hits();

  /// What the solver remembers beside `balls()`: contact forces and who sleeps.
  [[nodiscard]] std::string save() const;
  /// Call it after adding the saved balls in their saved order.
  /// Throws `std::invalid_argument` for damaged bytes.
  void restore(std::string_view saved);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace ballworld::sim::physics
