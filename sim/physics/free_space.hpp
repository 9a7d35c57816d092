#pragma once

#include "sim/physics/ball_arrays.hpp"
#include "sim/physics/box_index.hpp"

namespace ballworld::sim::physics {

/// Answers whether a place is clear of balls and walls. The first few questions scan every ball;
/// only more than that are worth an index.
class FreeSpace {
 public:
  FreeSpace(float width, float height) : zone_{{}, {width, height}} {}

  /// Call it when balls have moved or gone. Added balls are noticed.
  void forget() {
    questions_ = 0;
    indexed_ = 0;
    capacity_ = 0;
  }

  /// Cheaper than `forget` for one ball.
  void moved(const BallArrays& balls, Index i) {
    if (i < indexed_) {
      index_.insert(balls.discs().box(i), i);
    }
  }

  [[nodiscard]] bool is_free(const BallArrays& balls, Vec centre, float radius);

 private:
  Box zone_;
  BoxIndex index_;
  std::size_t questions_ = 0;
  Index indexed_ = 0;
  Index capacity_ = 0;
};

}  // namespace ballworld::sim::physics
