#pragma once

#include <cstdint>
#include <vector>

#include "sim/physics/kernels/data.hpp"
#include "sim/physics/solid.hpp"

namespace ballworld::sim::physics {

/// Slower approaches than this, in units a second, are rounding.
inline constexpr float kStill = 0.01F;

/// A solid zone's constants.
struct Laws {
  explicit Laws(const SolidSpec& spec)
      : size{spec.width, spec.height},
        gravity(spec.gravity),
        restitution(spec.restitution),
        lone(spec.lone),
        settles(gravity != 0 && restitution < 1),
        resting_speed(std::max(physics::resting_speed(spec), kStill)),
        drop(0.5F * std::abs(gravity) * kTick * kTick),
        touching(0.02F + 3e-7F * std::max(size.x, size.y) + 2 * drop),
        margin(std::max(touching, resting_speed * kTick + drop)) {}

  Vec size;
  float gravity;
  float restitution;
  bool lone;
  bool settles;  // balls lose energy and end up in piles
  float resting_speed;
  float drop;      // how far a ball falls from rest in a tick
  float touching;  // a smaller gap than this may close within the tick, even from rest
  float margin;    // no wider gap becomes a resting contact, and no deeper overlap does
};

/// A ball's state within a tick.
enum Flag : std::uint8_t {
  kHeld = 1U << 0U,      // does not fall: it is supported, asleep or halted
  kHalted = 1U << 1U,    // waits in place for the next tick
  kDeferred = 1U << 2U,  // its next impact may be in another strip, so a later pass takes over
  kWatched = 1U << 3U,   // may meet a ball that the grid cannot find
  kEased = 1U << 4U,     // was moved out of an overlap
  kAsleep = 1U << 5U,
  kPiled = 1U << 6U,  // pressed on another ball in the last tick, or ran out of impacts
  kFresh = 1U << 7U,  // was lately put on top of something
};

/// The balls of a solid zone during a tick. A ball's place and velocity are those that it would
/// have had when the tick began, had it always been on its present course. So any two can be
/// compared at any time, and one pass takes them all to the end of the tick.
struct Flight {
  Laws laws;
  BallArrays balls;
  std::vector<Byte> flags;
  std::vector<Byte> impacts;  // so far in this tick
  std::vector<Byte> pressed;  // 1 if it will count as piled in the next tick
  std::vector<float> clock;   // the time in the tick from which its course holds

  [[nodiscard]] bool has(Index i, unsigned flag) const { return (flags[i] & flag) != 0; }
  [[nodiscard]] bool both(Index a, Index b, unsigned flag) const {
    return (flags[a] & flags[b] & flag) != 0;
  }
  [[nodiscard]] float fall(Index i) const { return has(i, kHeld) ? 0 : laws.gravity; }
  [[nodiscard]] Motion motion(Index i) const {
    return {balls.place(i), balls.velocity(i), fall(i)};
  }
  /// Marks the balls in `range` as able to meet one that passes there.
  void watch(const GridView& grid, const CellRange& range) {
    for (Index line = range.first_line; line <= range.last_line; ++line) {
      const Span run = grid.run(range, line);
      for (Byte& ball_flags : std::span(flags).subspan(run.begin, run.size())) {
        ball_flags |= kWatched;
      }
    }
  }
  /// The part of a change in the relative velocity of `a` and `b` that falls to `a`.
  [[nodiscard]] float share(Index a, Index b) const {
    const float other = balls.radius[b] * balls.radius[b];
    return other / (balls.radius[a] * balls.radius[a] + other);
  }
};

}  // namespace ballworld::sim::physics
