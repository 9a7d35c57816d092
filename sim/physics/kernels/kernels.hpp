#pragma once

#include "sim/physics/kernels/data.hpp"

namespace ballworld::sim::physics {

/// The loops that vector instructions speed up. Every result is the same, bit for bit and in the
/// same order, at every vector width.
struct Kernels {
  Extent (*survey)(const Discs& discs, Span span);
  /// Writes each disc's key, and returns a span that holds them all.
  Span (*keys)(GridView grid, Discs discs, float lead, Span span, Index* keys);
  /// Turns counts into running totals that begin at `before`.
  void (*accumulate)(Index* counts, Span span, Index before);
  /// An envelope with a radius over `reach` is a guest.
  void (*enclose)(Discs discs, Envelope envelope, float reach, Span span, Envelopes& out);
  /// Appends the circles that reach out of `box`, or have a radius over `reach`.
  void (*outliers)(Discs circles, Span span, Box box, float reach, IndexList& out);

  /// Appends each overlap of a sorted circle in `span` with a later one, looking at no more than
  /// `limit` in a run. Returns whether that left any out.
  bool (*sweep)(GridView grid, Discs circles, Span span, Index limit, PairList& out);
  /// Appends each overlap of one of `probes` with one of the sorted `circles`. A folded grid may
  /// give a pair twice.
  void (*probe)(GridView grid, Discs circles, Discs probes, Span span, PairList& out);

  /// Impacts no faster than `min_speed` do not count.
  void (*measure)(Discs a, Discs b, PairList& pairs, Span chunk, float margin, float min_speed,
                  Gaps& out);
  /// Deflects each pair of balls, which are at their clocks, unless they are parting.
  void (*collide)(BallArrays& balls, const float* clock, Collisions& collisions);
  void (*trace)(Discs balls, const float* clock, float drop, Courses& courses);
  /// Appends the balls that each traced course meets, and sets its status.
  void (*crossings)(GridView grid, Lookout look, Courses& courses, PairList& out);

  /// Moves balls to the end of the tick and keeps them in the zone. Those with any of `held_bits`
  /// in their flags do not fall.
  void (*fly)(BallArrays& balls, Span span, Vec zone, float gravity, const Byte* flags,
              std::uint8_t held_bits);
  /// The spring rule's move, and its bounce off the walls.
  void (*drift)(BallArrays& balls, Span span, Vec zone, float bounce);
  /// Scales velocities, and caps them at the top speed.
  void (*slow)(BallArrays& balls, Span span, float factor);
  /// Adds `ticks`, 0 or 1, to each glider's phase and puts its ball there.
  void (*glide)(GliderArrays& gliders, Span span, float ticks, BallArrays& balls);
  /// Applies each contact's push as it stands.
  void (*push)(std::span<ContactBlock> blocks, Body* bodies);
  /// Corrects each contact's push, and applies the difference. The blocks must share no ball.
  void (*solve)(std::span<ContactBlock> blocks, Body* bodies, Softness softness);
};

/// The kernels for this processor's widest vectors, or for one value at a time.
const Kernels& kernels_for(bool simd);

}  // namespace ballworld::sim::physics
