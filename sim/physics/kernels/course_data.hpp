#pragma once

#include <vector>

#include "sim/physics/balls.hpp"
#include "sim/physics/course.hpp"

// What the kernels for courses read and write.
namespace ballworld::sim::physics {

/// A byte that, unlike `std::uint8_t`, the compiler knows is no part of any other value.
using Byte = char8_t;

// In these, `end` is the length of the slice in seconds.

struct Tracing {
  float end = 0;
  float gravity = 0;
  float padding = 0;
  Index busy_impacts = 0;  // the path of a ball that has had this many is cut short,
  float busy_sight = 0;    // to this many of its radii
};

struct Nearness {
  float end = 0;
  float ever = 0;      // two balls are near if their gap is ever below this,
  float at_first = 0;  // and touch if it begins below this
};

struct Timing {
  static constexpr Index kClumpImpacts = 4;

  float end = 0;
  float gravity = 0;
  float min_speed = 0;     // slower approaches do not count
  float clump_speed = 0;   // the same, once both have had `kClumpImpacts`
  float radius_share = 1;  // of the first ball's
};

struct Flying {
  float end = 0;
  float gravity = 0;
  float top_speed = 0;
  Vec zone;
};

struct Launched {
  Course* courses = nullptr;
  Handle* handles = nullptr;
};

struct Rebound {
  float gravity = 0;
  float restitution = 0;
  float in_pile = 0;  // the restitution between two balls that are both piled
};

/// Those of a batch of pairs that hit.
struct Hits {
  BatchColumn<Index> a, b;
  BatchColumn<float> time;
  Index count = 0;
};

/// A circle of an obstacle.
struct alignas(16) Circle {
  static constexpr Index kRound = 1U << 31U;

  Vec place;
  float radius = 0;
  Index owner = 0;  // the obstacle's id, and `kRound` if this circle is all of it
};

struct GliderArrays {
  std::vector<float> x0;
  std::vector<float> y0;
  std::vector<float> x1;
  std::vector<float> y1;
  std::vector<float> leg_ticks;  // whole numbers, which floats hold exactly
  std::vector<float> phase;
};

}  // namespace ballworld::sim::physics
