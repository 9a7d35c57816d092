#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "sim/board/plinko_plan.hpp"
#include "sim/physics/balls.hpp"

namespace ballworld::sim {

/// Where the mouth of a Plinko board has room for one more ball: a bit for each short stretch.
class MouthMap {
 public:
  /// `radius` is that of the largest drop.
  MouthMap(const PlinkoPlan& plan, float radius, physics::BallView balls);

  [[nodiscard]] bool is_full() const { return free_cells_ == 0; }
  /// `x` itself if there is room, or else the nearest place with room. The mouth must not be full.
  [[nodiscard]] float nearest_free(float x) const;
  void block(float x, float y, float radius);

 private:
  [[nodiscard]] float cell_position(float x) const { return (x - origin_) / cell_; }
  [[nodiscard]] long cell_at(float x) const;
  [[nodiscard]] std::optional<long> free_from(long cell) const;
  [[nodiscard]] std::optional<long> free_up_to(long cell) const;

  Mouth mouth_;  // with the jitter
  float radius_;
  float cell_;
  long cells_;
  float origin_;
  long free_cells_;
  std::vector<std::uint64_t> free_;
};

}  // namespace ballworld::sim
