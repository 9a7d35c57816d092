#pragma once

#include <array>
#include <span>
#include <vector>

#include "sim/physics/ball_arrays.hpp"

namespace ballworld::sim::physics {

struct GliderArrays {
  std::vector<float> x0;
  std::vector<float> y0;
  std::vector<float> x1;
  std::vector<float> y1;
  std::vector<float> leg_ticks;  // whole numbers, which floats hold exactly
  std::vector<float> phase;
};

/// A ball as the contact solver sees it.
struct alignas(16) Body {
  Vec velocity;
  Vec moved;  // since the tick began
};

/// A block of resting contacts that share no ball. Unused lanes have no normal.
struct alignas(32) ContactBlock {
  std::array<Index, kBlock> a;
  std::array<Index, kBlock> b;
  std::array<float, kBlock> nx;  // from a to b
  std::array<float, kBlock> ny;
  std::array<float, kBlock> gap;
  std::array<float, kBlock>
      share;  // a's part of any change in their relative speed; 1 if b is fixed
  std::array<float, kBlock> push;  // the relative speed that the contact adds in each substep
  std::array<Index, kBlock> key;   // what `ContactMemory` knows b by
};

/// How contacts act in one pass.
struct Softness {
  float substeps_per_second = 0;
  float recovery_rate = 0;  // the share of an overlap undone each second
  float max_recovery = 0;   // units a second
  float give = 0;           // the share of its push that a contact between balls lets go
};

struct MotionKernels {
  /// Moves balls to the end of the tick and keeps them in the zone. Those with any of `held_bits`
  /// in their flags do not fall.
  void (*fly)(BallArrays& balls, Span span, Vec zone, float gravity, const std::uint8_t* flags,
              std::uint8_t held_bits);
  /// The spring rule's move, and its bounce off the walls.
  void (*drift)(BallArrays& balls, Span span, Vec zone, float bounce);
  /// Scales velocities, and caps them at the top speed.
  void (*slow)(BallArrays& balls, Span span, float factor);
  /// Adds `ticks`, 0 or 1, to each glider's phase and puts its ball there.
  void (*glide)(GliderArrays& gliders, Span span, float ticks, BallArrays& balls);
  /// Applies each contact's push as it stands.
  void (*push)(std::span<ContactBlock> blocks, Body* bodies);
  /// Corrects each contact's push, and applies the difference.
  void (*solve)(std::span<ContactBlock> blocks, Body* bodies, const Softness& softness);
};

/// The kernels for this processor's widest vectors, or for one value at a time.
const MotionKernels& motion_kernels(bool simd);

}  // namespace ballworld::sim::physics
