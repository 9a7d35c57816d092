#pragma once

#include <vector>

#include "sim/physics/easing.hpp"
#include "sim/physics/impact_passes.hpp"
#include "sim/physics/sleep.hpp"

namespace ballworld::sim::physics {

/// The parts of the solid solver, and the order of their work in a tick.
class SolidStep {
 public:
  SolidStep(const SolidSpec& spec, Engine engine);

  void run();
  [[nodiscard]] std::vector<Index> take_peg_hits();

  Flight flight;
  Obstacles obstacles;
  ContactMemory memory;
  Sleep sleep;

 private:
  void run_slice();
  [[nodiscard]] Envelope envelope() const;
  void sort();
  /// Sets a batch of balls on their courses, in order, and finds the obstacles near them.
  Boxes launch(std::size_t strip, Span batch);
  [[nodiscard]] Neighbours::Zone zone();
  /// Returns false if that woke a ball, so that it must be done again.
  bool find_neighbours();
  void finish();

  Engine engine_;
  std::vector<Handle> sorted_handles_;
  PairSearch search_;
  std::vector<Index> unsorted_;  // the order of balls that pass through each other
  std::vector<Paths> paths_;     // for each strip
  Parts strips_{0, 1};
  std::vector<Neighbours> groups_;  // for each strip, then for the seams
  std::vector<Index> disturbed_;
  Contacts contacts_;
  Easing easing_;
  ImpactPasses passes_;
  std::vector<std::uint64_t> struck_;  // a bit for each obstacle, if there are pegs
};

}  // namespace ballworld::sim::physics
