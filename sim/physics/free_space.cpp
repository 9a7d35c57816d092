#include "sim/physics/free_space.hpp"

namespace ballworld::sim::physics {

bool FreeSpace::is_free(const BallArrays& balls, Vec centre, float radius) {
  constexpr std::size_t kScans = 32;
  const Box box = Box::around(centre, radius);
  if (!zone_.holds(box)) {
    return false;
  }
  const Discs discs = balls.discs();
  if (++questions_ <= kScans) {
    Index overlaps = 0;
    for (std::size_t i = 0; i < balls.count; ++i) {
      overlaps += discs.overlaps(static_cast<Index>(i), centre, radius) ? 1 : 0;
    }
    return overlaps == 0;
  }

  if (balls.count >= capacity_) {
    float radii = radius;
    for (Index i = 0; i < balls.count; ++i) {
      radii += balls.radius[i];
    }
    capacity_ = 2 * balls.count + 64;
    index_.reset(8 * radii / static_cast<float>(balls.count + 1), capacity_ / 8);
    indexed_ = 0;
  }
  for (; indexed_ < balls.count; ++indexed_) {
    index_.insert(discs.box(indexed_), indexed_);
  }
  return !index_.any(box, ~Index{0},
                     [&](Index i, const Box&) { return discs.overlaps(i, centre, radius); });
}

}  // namespace ballworld::sim::physics
