#pragma once

#include <span>
#include <vector>

#include "sim/physics/neighbours.hpp"

namespace ballworld::sim::physics {

/// Parts balls that were put on top of something by moving them a little in each tick. Velocities
/// stay as they are, so nothing explodes.
class Easing {
 public:
  void ease(Flight& flight, const Obstacles& obstacles, std::span<const Neighbours> groups);

  /// The balls that the last call moved, as rising indices.
  [[nodiscard]] std::span<const Index> moved() const { return moved_; }

 private:
  std::vector<Vec> shifts_;
  std::vector<Index> moved_;
  std::vector<Index> near_;
};

}  // namespace ballworld::sim::physics
