#pragma once

#include <span>
#include <utility>
#include <vector>

#include "sim/physics/neighbours.hpp"

namespace ballworld::sim::physics {

/// Parts balls that were put on top of something by moving them a little in each tick. Velocities
/// stay as they are, so nothing explodes.
class Easing {
 public:
  void ease(Flight& flight, const Obstacles& obstacles, std::span<const Neighbours> groups);

  /// Halts the balls that lie too deep among others to move in this tick.
  void halt_swamped(Flight& flight) const;
  /// Gives them back their velocities.
  void release_swamped(Flight& flight) const;

  /// The balls that the last call moved, as rising indices.
  [[nodiscard]] std::span<const Index> moved() const { return moved_; }

 private:
  struct Shift {
    Vec by;
    Index overlaps = 0;
  };

  std::vector<Shift> shifts_;
  std::vector<std::pair<Index, Vec>> swamped_;
  std::vector<Index> moved_;
  std::vector<Index> near_;
};

}  // namespace ballworld::sim::physics
