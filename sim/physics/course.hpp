#pragma once

#include <cstdint>

#include "sim/physics/geometry.hpp"
#include "sim/physics/jobs.hpp"

namespace ballworld::sim::physics {

/// A ball's state within a slice.
enum Flag : std::uint8_t {
  kHeld = 1U << 0U,      // does not fall: it is supported, asleep or halted
  kHalted = 1U << 1U,    // waits in place for the next slice
  kDeferred = 1U << 2U,  // its next impact may be in another strip, so a later pass takes over
  kEased = 1U << 3U,     // was moved out of an overlap
  kAsleep = 1U << 4U,
  kPiled = 1U << 5U,  // pressed on another ball in the last tick, or ran out of impacts
  kFresh = 1U << 6U,  // was lately put on top of something
};

/// A ball during a tick, or a slice of one. Its place and velocity are those that it would have had
/// when that began, had it always been on this course. So any two can be compared at any time, and
/// one pass takes them all to the end. Kernels read it as two vectors of four words.
struct alignas(32) Course {
  Vec place;
  Vec velocity;
  float radius = 0;
  float clock = 0;  // the time in the slice from which it holds
  Index past = 0;   // where `History` has the course before, or 0; no two of a ball's share it
  std::uint16_t flags = 0;
  std::uint16_t impacts = 0;  // so far in this slice

  [[nodiscard]] bool has(unsigned flag) const { return (flags & flag) != 0; }
  void clear(unsigned flag) { flags &= static_cast<std::uint16_t>(~flag); }

  /// Changes the velocity, and the place so that the ball is still where it was at its clock.
  void deflect(Vec change) {
    place = place - change * clock;
    velocity = velocity + change;
  }
};

static_assert(sizeof(Course) == 8 * sizeof(float));

/// Within a tick an impact may leave a ball this fast, which bounds the length of its path.
inline constexpr float kMaxPassingSpeed = 2 * kMaxSpeed;

}  // namespace ballworld::sim::physics
