#pragma once

#include <cstdint>
#include <vector>

#include "ballworld/sim/world.hpp"
#include "sim/board/referee.hpp"

namespace ballworld::sim {

/// A Plinko board whose balls pass through each other, so that each falls as it would alone.
class LoneBoard {
 public:
  struct Landed {
    physics::Handle handle = 0;
    std::uint32_t slot = 0;
  };

  /// The zone must have a board, and outlive this object.
  LoneBoard(const ZoneSpec& zone, bool simd);

  void add(const physics::Ball& ball);
  /// Advances one tick, and takes out the balls that land.
  std::vector<Landed> step(Generator& generator);

 private:
  Referee referee_;
  physics::Solid solver_;
};

struct LoneDrop {
  physics::Ball ball;  // but for its handle
  Landing landing;     // but for its slot
};

/// The landings come in the order that they fall.
Forecast forecast_alone(ZoneSpec zone, std::vector<LoneDrop> drops, Generator generator);

}  // namespace ballworld::sim
