#pragma once

#include <array>
#include <vector>

#include "sim/physics/course.hpp"

// What the kernels for resting contacts read and write.
namespace ballworld::sim::physics {

/// How a batch of pairs stand to each other as a slice begins. The smaller ball is made `a`.
struct Gaps {
  BatchColumn<Index> a, b, handle_a, handle_b, both_flags;
  BatchColumn<float> nx, ny;  // from a to b; zero if their centres are the same
  BatchColumn<float> gap, approach, speed_squared;
  BatchColumn<float> share;  // a's part of any change in their relative velocity
};

/// The balls that have contacts, and the velocity of each a substep ago.
struct Members {
  std::vector<Index> ball;
  std::vector<float> before_x;
  std::vector<float> before_y;
  Index count = 0;
};

/// A ball as the contact solver sees it.
struct alignas(16) Body {
  Vec velocity;
  Vec moved;  // since the slice began
};

/// A block of resting contacts that share no ball. Unused lanes have no normal.
struct alignas(32) ContactBlock {
  std::array<Index, kBlock> a;
  std::array<Index, kBlock> b;
  std::array<float, kBlock> nx;  // from a to b
  std::array<float, kBlock> ny;
  std::array<float, kBlock> gap;
  std::array<float, kBlock> share;  // as in `Gaps`; 1 if b is fixed
  std::array<float, kBlock> push;   // the relative speed that the contact adds in each substep
  std::array<Index, kBlock> key;    // what `ContactMemory` knows b by
};

/// How contacts act in one pass.
struct Softness {
  float substeps_per_second = 0;
  float recovery_rate = 0;  // the share of an overlap undone each second
  float max_recovery = 0;   // units a second
  float give = 0;           // the share of its push that a contact between balls lets go
};

}  // namespace ballworld::sim::physics
