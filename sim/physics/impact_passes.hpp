#pragma once

#include <deque>
#include <span>
#include <vector>

#include "sim/physics/impacts.hpp"
#include "sim/physics/neighbours.hpp"
#include "sim/physics/sleep.hpp"

namespace ballworld::sim::physics {

/// Plays out a tick's impacts on several threads: first within each strip, then what that deferred
/// within strips laid across the seams, and last whatever is left, on one thread.
class ImpactPasses {
 public:
  ImpactPasses(Flight& flight, const Obstacles& obstacles, PairSearch& search, Engine engine)
      : field_{flight, obstacles, search, kernels_for(engine.simd)}, workers_(engine.workers) {}

  /// `groups` has the neighbours of each strip and then of the seams. `eased` rises.
  void play(const Parts& strips, std::span<Neighbours> groups, const Contacts& contacts,
            std::span<const Index> eased);

  /// Once the balls are at the end of the tick, wakes those that were hit and lets halted ones go.
  void finish(Sleep& sleep);

  /// Sets a bit for each obstacle that was hit, and maybe that of the first wall.
  void mark_struck(std::span<std::uint64_t> bits) const;

 private:
  /// Gathers the last pass's deferred balls and rovers. Returns whether any ball is deferred.
  bool gather_deferred();
  void play_deferred(Impacts& player, Span span);

  Playfield field_;
  Workers* workers_;
  std::deque<Impacts> players_;
  std::vector<std::vector<Index>> deferred_;  // for each `Parts::kGrain` of balls
};

}  // namespace ballworld::sim::physics
