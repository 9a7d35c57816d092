#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "ballworld/sim/scene.hpp"

namespace ballworld::sim {

/// A straight piece of divider or board side, with round ends.
struct Wall {
  float x1 = 0;
  float y1 = 0;
  float x2 = 0;
  float y2 = 0;
  float radius = 0;
};

/// A slot's rectangle, from its top left corner.
struct Slot {
  float x = 0;
  float y = 0;
  float width = 0;
  float height = 0;
  Prize prize;
};

/// Where the centres of drops enter. On a Galton board `left` equals `right`.
struct Mouth {
  float left = 0;
  float right = 0;
  float y = 0;
};

/// Everything in a zone that never moves.
struct Layout {
  std::vector<Peg> pegs;  // the board's, row by row, then the zone's own; peg hits index this
  std::vector<Wall> walls;
  std::vector<Slot> slots;     // left to right; empty unless the zone takes drops
  std::optional<Mouth> mouth;  // only where the zone takes drops
};

/// Takes a zone of a `completed` scene. The layout depends on no seed.
[[nodiscard]] Layout layout_of(const ZoneSpec& zone);

/// What each slot of a `completed` zone wins, without laying out its pegs.
[[nodiscard]] std::vector<Prize> prizes_of(const ZoneSpec& zone);

}  // namespace ballworld::sim
