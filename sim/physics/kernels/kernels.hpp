#pragma once

#include "sim/physics/kernels/contact_data.hpp"
#include "sim/physics/kernels/course_data.hpp"
#include "sim/physics/kernels/search_data.hpp"
#include "sim/physics/pair_list.hpp"

namespace ballworld::sim::physics {

/// The loops that vector instructions speed up. Every result is the same, bit for bit and in the
/// same order, at every vector width.
struct Kernels {
  template <class Other>
  using Sift = void (*)(const Course* a, const Other* b, Pairs pairs, Nearness nearness,
                        PairList& near, PairList& touching);
  template <class Other>
  using TimeHits = void (*)(const Course* a, const Other* b, Pairs pairs, Timing timing,
                            Hits& hits);

  Extent (*survey)(const Discs& discs, Span span);
  /// Writes each disc's key, and returns a span that holds them all.
  Span (*keys)(GridView grid, Discs discs, float lead, Span span, Index* keys);
  /// Turns counts into running totals that begin at `before`.
  void (*accumulate)(Index* counts, Span span, Index before);

  /// Writes the footprints of a batch of sorted balls, and picks those too large for the grid.
  void (*enclose)(GridView grid, Boxes boxes, Span span, Footprints& out, Picks& guests);
  /// Picks the boxes that reach out of `bounds`.
  void (*outliers)(Boxes boxes, Index count, Box bounds, Picks& out);
  /// Appends each overlap of a batch of footprints with later ones, looking at about `limit` in a
  /// run at most. Returns whether that left any out.
  bool (*sweep)(GridView grid, const Footprints& prints, Span span, Index limit, PairList& out);
  /// These append each overlap of a path with a footprint. A folded grid may give a pair twice.
  void (*probe_balls)(GridView grid, const Footprints& prints, const Paths& paths, Index limit,
                      PairList& out);
  void (*probe_pieces)(GridView grid, const Footprints& prints, const Paths& paths, PairList& out);
  /// Extends each ball's footprint over its new path. Sets the paths' status, and picks those that
  /// have one.
  void (*extend)(GridView grid, Ground ground, Paths& paths, Footprints& prints, Picks& unusual);

  /// Sets a batch of balls on their first courses, in `order`, and traces those.
  void (*launch)(const BallArrays& balls, const Index* order, const Byte* flags, Span span,
                 Envelope envelope, Launched out, Paths& paths);
  /// Puts a box round the rest of each ball's course, and picks those that it cuts short.
  void (*trace)(const Course* courses, Tracing how, Paths& paths, Picks& cut_short);
  /// As the tick begins, appends the pairs that will come near, and those that touch.
  Sift<Course> sift_balls;
  Sift<Circle> sift_circles;
  /// Appends the pairs that close to be near after both their clocks, and those in which `b`
  /// has the later clock.
  void (*sift_closing)(const Course* courses, Pairs pairs, Nearness nearness, PairList& closing,
                       PairList& ahead);
  /// These find the pairs that hit in this tick, after both their clocks.
  TimeHits<Course> time_balls;
  TimeHits<Circle> time_circles;
  /// Deflects a batch of pairs, each at its balls' clock, unless they are parting. No ball may be
  /// in two of them.
  void (*collide)(Course* courses, Pairs pairs, Rebound rebound);

  /// Writes out the balls and their flags as they end the tick, kept in the zone.
  void (*fly)(const Course* courses, Span span, Flying how, BallArrays& balls, Byte* flags);
  /// The spring rule's move, and its bounce off the walls.
  void (*drift)(BallArrays& balls, Span span, Vec zone, float bounce);
  /// Scales velocities, and caps them at the top speed.
  void (*slow)(BallArrays& balls, Span span, float factor);
  /// Adds `ticks`, 0 or 1, to each glider's phase and puts its ball there.
  void (*glide)(GliderArrays& gliders, Span span, float ticks, BallArrays& balls);

  void (*measure)(const Course* courses, const Handle* handles, Pairs pairs, Gaps& out);
  /// Lists the places in `span` whose marks are not zero, clears those, and returns their number.
  Index (*take_marked)(Index* marks, Span span, Index* out);
  /// Moves bodies through a substep. Gravity and the pushes so far will add to each velocity what
  /// they added in the last one, so no pass over the contacts is needed to apply them again.
  void (*advance)(Body* bodies, Members& members, float seconds);
  /// Applies each contact's push as it stands.
  void (*push)(std::span<ContactBlock> blocks, Body* bodies);
  /// Corrects each contact's push, and applies the difference. The blocks must share no ball.
  void (*solve)(std::span<ContactBlock> blocks, Body* bodies, Softness softness);
};

/// The kernels for this processor's widest vectors, or for one value at a time.
const Kernels& kernels_for(bool simd);

}  // namespace ballworld::sim::physics
