#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "sim/board/plinko_plan.hpp"
#include "sim/physics/solid.hpp"
#include "sim/state/checkpoint_bytes.hpp"
#include "sim/state/generator.hpp"

namespace ballworld::sim {

/// The box of a Plinko board. It reaches below the zone, so that no ball bounces out of its slot
/// in the tick that it lands.
physics::SolidSpec board_physics(const ZoneSpec& zone);

/// Where a drop aimed at `x` would enter, given the board's aim and its jitter.
float entry_x(const ZoneSpec& zone, const PlinkoPlan& plan, std::optional<float> x,
              Generator& generator);

/// Sees every ball on a Plinko board through to a slot. It nudges those that balance or jam, and
/// gives one that has still not arrived after many times the usual fall the slot beneath it.
class Referee {
 public:
  struct Arrival {
    std::uint32_t index = 0;  // into the solver's balls
    std::uint32_t slot = 0;
  };

  explicit Referee(const ZoneSpec& zone);

  /// Call it as a ball enters, or enters again.
  void start(physics::Handle handle);
  /// Call it after each step. Indices rise.
  std::vector<Arrival> review(physics::Solid& solver, Generator& generator);

  void save(BlockWriter& out, physics::BallView balls) const;
  void load(BlockReader& in, physics::BallView balls);

 private:
  struct Watch {
    float x = 0;  // at the last inspection
    float y = 0;
    std::uint32_t inspections = 0;
  };

  void nudge_stuck_balls(physics::Solid& solver, Generator& generator);

  PlinkoPlan plan_;
  float floor_;
  float gravity_;
  std::uint32_t most_inspections_;
  std::uint32_t ticks_since_inspection_ = 0;
  std::vector<Watch> watches_;  // by handle
};

}  // namespace ballworld::sim
