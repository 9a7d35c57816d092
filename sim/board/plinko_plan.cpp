#include "sim/board/plinko_plan.hpp"

#include <algorithm>
#include <cmath>

#include "sim/scene/palette.hpp"
#include "sim/scene/wording.hpp"
#include "sim/state/generator.hpp"

namespace ballworld::sim {
namespace {

// All in spacings. At this depth a side is as far from the nearest peg as pegs are from each other.
constexpr float kRecessDepth = 0.75F;
constexpr float kLastSlopeHeight = 0.4F;  // short, so that no ball wedges under it on a divider
constexpr float kRoomAbovePegs = 1;
constexpr float kRoomBelowPegs = 1.5F;

constexpr std::size_t kMaxOwnPegsOnBoard = 1'000;  // each is checked against all the others

float as_length(int count) {
  return static_cast<float>(count);
}

// In a tight zone the end pegs of the first row become the tips, which saves one spacing.
int lanes_across(const ZoneSpec& zone) {
  const BoardSpec& board = *zone.board;
  const bool tight = zone.width < as_length(board.columns + 1) * board.spacing;
  return tight && board.columns >= 3 ? board.columns - 1 : board.columns;
}

float centred_first_row(const ZoneSpec& zone) {
  const BoardSpec& board = *zone.board;
  const float spare = zone.height - (as_length(board.rows - 1) * board.spacing);
  return std::min(spare / 2, spare - (kRoomBelowPegs * board.spacing));
}

float gap_between(const Peg& peg, float x, float y, float radius) {
  const float dx = peg.x - x;
  const float dy = peg.y - y;
  return std::sqrt((dx * dx) + (dy * dy)) - peg.radius - radius;
}

}  // namespace

PlinkoPlan::PlinkoPlan(const ZoneSpec& zone)
    : zone_(zone),
      board_(*zone.board),
      centre_(zone.width / 2),
      lanes_(lanes_across(zone)),
      tip_(as_length(lanes_) * board_.spacing / 2),
      recess_(std::min(tip_ + (kRecessDepth * board_.spacing), centre_)),
      wall_radius_(std::min(board_.peg_radius, board_.spacing / 20)),
      first_row_(centred_first_row(zone)),
      slot_top_(row_y(board_.rows)) {}

float PlinkoPlan::row_y(int row) const {
  return first_row_ + (as_length(row) * board_.spacing);
}

bool PlinkoPlan::has_tips(int row) const {
  return (row % 2 == 1) == (lanes_ == board_.columns);
}

int PlinkoPlan::pegs_in(int row) const {
  return has_tips(row) ? lanes_ + 1 : lanes_;
}

float PlinkoPlan::peg_x(int row, int column) const {
  return centre_ + (as_length((2 * column) + 1 - pegs_in(row)) * board_.spacing / 2);
}

float PlinkoPlan::slot_width() const {
  return 2 * recess_ / static_cast<float>(board_.slots.size());
}

Mouth PlinkoPlan::mouth() const {
  const float reach = std::max(tip_ - zone_.radius.max, 0.0F);
  return {centre_ - reach, centre_ + reach, zone_.radius.max + 1};
}

Area PlinkoPlan::field() const {
  return {centre_ - tip_, 0, centre_ + tip_, slot_top_};
}

std::uint32_t PlinkoPlan::slot_at(float x) const {
  const float slot = (x - (centre_ - recess_)) / slot_width();
  return static_cast<std::uint32_t>(
      std::clamp(slot, 0.0F, static_cast<float>(board_.slots.size() - 1)));
}

std::size_t PlinkoPlan::most_slots(float radius) const {
  const float narrowest = (2 * (radius + wall_radius_)) + 1;
  return std::clamp<std::size_t>(static_cast<std::size_t>(2 * recess_ / narrowest), 1, kMaxSlots);
}

// The corners of one side from top to bottom, with x counted from the centre.
std::vector<Point> PlinkoPlan::side() const {
  std::vector<Point> corners{{recess_, 0}};
  for (int row = 0; row < board_.rows; ++row) {
    if (!has_tips(row)) {
      continue;
    }
    if (corners.back().y < row_y(row - 1)) {
      corners.push_back({recess_, row_y(row - 1)});
    }
    corners.push_back({tip_, row_y(row)});
    const bool last = row + 1 == board_.rows;
    corners.push_back(
        {recess_, last ? row_y(row) + (kLastSlopeHeight * board_.spacing) : row_y(row + 1)});
  }
  corners.push_back({recess_, zone_.height});
  return corners;
}

Layout PlinkoPlan::layout() const {
  Layout layout;
  Generator colors(0, 0);  // not the world's: clients get the layout, and it must not vary
  for (int row = 0; row < board_.rows; ++row) {
    for (int column = 0; column < pegs_in(row); ++column) {
      layout.pegs.push_back({peg_x(row, column), row_y(row), board_.peg_radius,
                             kPegColors.at(colors.below(kPegColors.size()))});
    }
  }
  layout.pegs.append_range(zone_.pegs);

  const std::vector<Point> corners = side();
  for (const float sign : {-1.0F, 1.0F}) {
    for (std::size_t i = 1; i < corners.size(); ++i) {
      layout.walls.push_back({centre_ + (sign * corners[i - 1].x), corners[i - 1].y,
                              centre_ + (sign * corners[i].x), corners[i].y, wall_radius_});
    }
  }
  for (const Prize& prize : board_.slots) {
    const float left = centre_ - recess_ + (static_cast<float>(layout.slots.size()) * slot_width());
    if (!layout.slots.empty()) {
      layout.walls.push_back({left, slot_top_, left, zone_.height, wall_radius_});
    }
    layout.slots.push_back({left, slot_top_, slot_width(), zone_.height - slot_top_, prize});
  }
  layout.mouth = mouth();
  return layout;
}

void PlinkoPlan::check_fit(const std::string& path) const {
  const std::string apart = " " + shown(board_.spacing) + " apart need a ";
  const float width = as_length(lanes_ + 1) * board_.spacing;
  if (zone_.width < width) {
    refuse_value(path + ".board.columns", shown(board_.columns) + " columns" + apart + "width of " +
                                              shown(width) + ", but the zone's is " +
                                              shown(zone_.width));
  }
  const float height =
      (as_length(board_.rows - 1) + kRoomAbovePegs + kRoomBelowPegs) * board_.spacing;
  if (zone_.height < height) {
    refuse_value(path + ".board.rows", shown(board_.rows) + " rows" + apart + "height of " +
                                           shown(height) + ", but the zone's is " +
                                           shown(zone_.height));
  }
  const double pegs = static_cast<double>(board_.rows) * board_.columns;
  if (pegs > kMaxPegs) {
    refuse_value(path + ".board", "has " + shown(pegs) + " pegs; the limit is " + shown(kMaxPegs));
  }
  if (zone_.pegs.size() > kMaxOwnPegsOnBoard) {
    refuse_value(path + ".pegs", "a board takes at most " + shown(kMaxOwnPegsOnBoard) + " more");
  }
}

// The narrowest way past one of the zone's own pegs.
float PlinkoPlan::gap_around(std::size_t own_peg) const {
  const Peg& peg = zone_.pegs[own_peg];
  float gap = std::min({tip_ - wall_radius_ - std::abs(peg.x - centre_), peg.y,
                        slot_top_ - wall_radius_ - peg.y}) -
              peg.radius;
  for (std::size_t other = 0; other < own_peg; ++other) {
    gap = std::min(gap, gap_between(zone_.pegs[other], peg.x, peg.y, peg.radius));
  }
  for (int row = 0; row < board_.rows; ++row) {
    const auto nearest = static_cast<int>(std::lround((peg.x - peg_x(row, 0)) / board_.spacing));
    const float x = peg_x(row, std::clamp(nearest, 0, pegs_in(row) - 1));
    gap = std::min(gap, gap_between(peg, x, row_y(row), board_.peg_radius));
  }
  return gap;
}

void PlinkoPlan::check_passage(const std::string& path, float radius) const {
  const auto require_gap = [&](float gap, const std::string& key, const std::string& cause) {
    if (gap <= 2 * radius) {
      refuse_value(path + key, cause + " a gap of " + shown(std::max(gap, 0.0F)) + ", and a ball " +
                                   shown(2 * radius) + " wide cannot pass");
    }
  };
  const float spacing = board_.spacing;
  require_gap(
      spacing - (2 * board_.peg_radius), ".board.spacing",
      "pegs of radius " + shown(board_.peg_radius) + ", " + shown(spacing) + " apart, leave");

  const float depth = recess_ - tip_;
  const float to_slope =
      (depth + (spacing / 2)) * spacing / std::sqrt((depth * depth) + (spacing * spacing));
  require_gap(
      to_slope - board_.peg_radius - wall_radius_, ".width",
      "at less than " + shown(2 * (tip_ + (kRecessDepth * spacing))) + " the board's sides leave");

  require_gap(
      slot_width() - (2 * wall_radius_), ".board.slots",
      std::to_string(board_.slots.size()) + " slots across " + shown(2 * recess_) + " each leave");
  for (std::size_t i = 0; i < zone_.pegs.size(); ++i) {
    require_gap(gap_around(i), element_path(".pegs", i), "leaves");
  }
}

}  // namespace ballworld::sim
