#pragma once

#include <cstdint>
#include <string>

#include "ballworld/sim/layout.hpp"
#include "sim/scene/area.hpp"
#include "sim/state/generator.hpp"

namespace ballworld::sim {

/// The measures of a Galton board: a triangle of pegs, sized to the zone, above tall slots.
struct GaltonPlan {
  explicit GaltonPlan(const ZoneSpec& zone);

  [[nodiscard]] Layout layout() const;
  /// Row `rows` has no pegs: it gives the middle of each slot's top.
  [[nodiscard]] Point peg(int row, int column) const;
  [[nodiscard]] static int peg_index(int row, int column) { return (row * (row + 1) / 2) + column; }
  /// Refuses a zone too small for its rows. `path` is the zone's.
  void check_fit(const std::string& path) const;

  int rows;
  float centre;
  float floor;
  float spacing;
  float row_height;
  float first_row;
  float peg_radius;
  float largest_ball;  // larger radii shrink to this, so that any number of rows suits any scene
};

/// One bit for each row, set where the ball goes right. The number of set bits is its slot.
std::uint32_t draw_galton_path(const ZoneSpec& zone, Generator& generator);

}  // namespace ballworld::sim
