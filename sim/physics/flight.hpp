#pragma once

#include <cstdint>
#include <vector>

#include "sim/physics/ball_arrays.hpp"
#include "sim/physics/kernels/course_data.hpp"
#include "sim/physics/solid.hpp"

namespace ballworld::sim::physics {

/// Slower approaches than this, in units a second, are rounding.
inline constexpr float kStill = 0.01F;

/// Resting contacts are solved in this many substeps of a tick.
inline constexpr int kSubsteps = 16;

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

  /// A ball as it is at its clock.
  [[nodiscard]] Motion motion(const Course& course) const {
    return Motion{course.place, course.velocity, course.has(kHeld) ? 0 : gravity}.after(
        course.clock);
  }
  /// Boxes round two paths that are this much larger overlap if the gap can be below the margin.
  [[nodiscard]] float padding() const { return margin / 2; }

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

/// The part of a tick that is being played: all of it, unless the balls are fast and close.
struct Slice {
  int substeps = kSubsteps;
  bool last = true;

  [[nodiscard]] float top_speed() const { return last ? kMaxSpeed : kMaxPassingSpeed; }
  [[nodiscard]] float seconds() const { return kTick * (static_cast<float>(substeps) / kSubsteps); }
};

/// The balls of a solid zone. During a slice `courses` has them, and of `balls` only the handles
/// hold.
struct Flight {
  Laws laws;
  Slice slice;
  BallArrays balls;
  std::vector<Course> courses;
  std::vector<Byte> flags;    // as the tick begins, and then as it ends
  std::vector<Byte> pressed;  // 1 if it will count as piled in the next tick

  [[nodiscard]] bool has(Index i, unsigned flag) const { return courses[i].has(flag); }
  [[nodiscard]] bool both(Index a, Index b, unsigned flag) const {
    return (courses[a].flags & courses[b].flags & flag) != 0;
  }
  /// The part of a change in the relative velocity of `a` and `b` that falls to `a`.
  [[nodiscard]] float share(Index a, Index b) const {
    const float other = courses[b].radius * courses[b].radius;
    return other / (courses[a].radius * courses[a].radius + other);
  }
};

}  // namespace ballworld::sim::physics
