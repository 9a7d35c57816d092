#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "ballworld/sim/scene.hpp"

namespace ballworld::sim {

/// What never changes about the balls of a zone, in rising id order.
struct Roster {
  std::vector<BallId> id;
  std::vector<float> radius;
  std::vector<Color> color;
  std::vector<OwnerId> owner;
};

/// A zone at one tick. It owns its data, so other threads may read it while the world moves on.
struct ZoneFrame {
  std::shared_ptr<const Roster> roster;  // the same object until a ball comes or goes
  std::vector<float> x;
  std::vector<float> y;
  std::vector<float> vx;  // units a second; empty unless asked for
  std::vector<float> vy;
  std::vector<std::uint8_t> meeting;    // 0 or 1 for each ball; empty but for `encounter`
  std::vector<std::uint32_t> peg_hits;  // rising peg indices, hit since the last capture
};

}  // namespace ballworld::sim
