#include "sim/board/galton_plan.hpp"

#include <algorithm>
#include <cmath>

#include "sim/scene/palette.hpp"
#include "sim/scene/wording.hpp"

namespace ballworld::sim {
namespace {

// Shares of the zone. The slots keep a third of its height, for the histogram.
constexpr float kSlotsWidthShare = 0.96F;
constexpr float kPegsHeightShare = 0.56F;
constexpr float kEntryHeightShare = 0.1F;

constexpr Range kRowHeightInSpacings{0.6F, 0.87F};
constexpr Range kGaltonSpacing{6, 200};

// The spacing that each unit of the zone's width, and of its height, allows.
float spacing_per_width(int rows) {
  return kSlotsWidthShare / static_cast<float>(rows + 1);
}

float spacing_per_height(int rows) {
  return std::min(kPegsHeightShare / kRowHeightInSpacings.min / static_cast<float>(rows), 0.12F);
}

}  // namespace

GaltonPlan::GaltonPlan(const ZoneSpec& zone)
    : rows(zone.rows),
      centre(zone.width / 2),
      floor(zone.height),
      spacing(std::min({zone.width * spacing_per_width(rows),
                        zone.height * spacing_per_height(rows), kGaltonSpacing.max})),
      row_height(std::min(kRowHeightInSpacings.max * spacing,
                          kPegsHeightShare * zone.height / static_cast<float>(rows))),
      first_row(std::min(kEntryHeightShare * zone.height, 3 * spacing)),
      peg_radius(spacing / 10),
      largest_ball(std::max(kMinRadius, std::min(zone.radius.max, 0.18F * spacing))) {}

Point GaltonPlan::peg(int row, int column) const {
  return {centre + (static_cast<float>((2 * column) - row) * spacing / 2),
          first_row + (static_cast<float>(row) * row_height)};
}

Layout GaltonPlan::layout() const {
  Layout layout;
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column <= row; ++column) {
      const Point at = peg(row, column);
      layout.pegs.push_back({at.x, at.y, peg_radius, kPegColors.front()});
    }
  }
  for (int slot = 0; slot <= rows + 1; ++slot) {
    const Point middle = peg(rows, slot);
    const float left = middle.x - (spacing / 2);
    layout.walls.push_back({left, middle.y, left, floor, spacing / 40});
    if (slot <= rows) {
      layout.slots.push_back({left, middle.y, spacing, floor - middle.y, {}});
    }
  }
  layout.mouth = Mouth{centre, centre, largest_ball};
  return layout;
}

void GaltonPlan::check_fit(const std::string& path) const {
  if (spacing < kGaltonSpacing.min) {
    refuse_value(path + ".rows",
                 shown(rows) + " rows need a zone of at least " +
                     shown(std::floor(kGaltonSpacing.min / spacing_per_width(rows)) + 1) + " by " +
                     shown(std::floor(kGaltonSpacing.min / spacing_per_height(rows)) + 1));
  }
}

std::uint32_t draw_galton_path(const ZoneSpec& zone, Generator& generator) {
  std::uint32_t path = 0;
  for (int row = 0; row < zone.rows; ++row) {
    path |= static_cast<std::uint32_t>(generator.chance(zone.p)) << static_cast<unsigned>(row);
  }
  return path;
}

}  // namespace ballworld::sim
