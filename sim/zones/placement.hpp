#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "ballworld/sim/world.hpp"
#include "sim/scene/area.hpp"
#include "sim/state/generator.hpp"

namespace ballworld::sim {

/// Where new balls go, and the way to put them there.
struct Room {
  Area area;
  /// Must see each ball as soon as it is put.
  std::function<bool(Point at, float radius)> is_free;
  std::function<void(std::size_t ball, Point at)> put;
};

Point random_point(const Area& area, Generator& generator);
/// A velocity in any direction, with a speed in the range.
Point random_velocity(Range speed, Generator& generator);

/// Puts the balls from `first` on all over the room, overlapping only where it is too crowded.
void scatter(const Room& room, std::span<const float> radii, std::size_t first,
             Generator& generator);

/// Puts a spawn's balls at its point, or on the nearest free sites of a honeycomb around it.
/// It remembers how far out it had to look, which saves time and never changes an answer.
class Spreader {
 public:
  void place(const Room& room, const Spawn& spawn, std::span<const float> radii, float clearance,
             Generator& generator);
  /// Call it whenever a place may have come free.
  void forget() { clearance_ = 0; }

 private:
  std::optional<Point> nearest_free(const Room& room, Point centre, float clearance);
  bool look_further(const Area& area);

  Point centre_;
  float clearance_ = 0;
  long reach_ = 0;            // in pitches; every site nearer than this has been listed
  std::vector<Point> sites_;  // not yet known to be taken, nearest last
};

}  // namespace ballworld::sim
