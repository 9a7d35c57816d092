#include "ballworld/sim/scene.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <string_view>

#include "sim/board/galton_plan.hpp"
#include "sim/board/plinko_plan.hpp"
#include "sim/scene/area.hpp"
#include "sim/scene/defaults.hpp"
#include "sim/scene/wording.hpp"

namespace ballworld::sim {
namespace {

constexpr double kMinZoneSide = 10;
constexpr double kMaxGravity = 10'000;
constexpr double kMinBoardGravity = 50;
constexpr double kMaxPegRadius = 2'000;
constexpr double kMaxBoardLines = 20'000;
constexpr double kMaxPrizePoints = 1'000'000;
constexpr std::ptrdiff_t kMaxTextCharacters = 64;

void check_text(const std::string& path, std::string_view text) {
  const auto starts_character = [](unsigned char byte) { return (byte & 0xC0U) != 0x80U; };
  if (std::ranges::count_if(text, starts_character) > kMaxTextCharacters) {
    refuse_value(path, "is longer than " + shown(kMaxTextCharacters) + " characters");
  }
  if (std::ranges::any_of(text, [](unsigned char byte) { return byte < 0x20 || byte == 0x7F; })) {
    refuse_value(path, "has a line break or another control character");
  }
}

void check_min_max(const std::string& path, const char* key, Range range, double low, double high) {
  require_range(path, key, range.min, low, high);
  require_range(path, key, range.max, low, high);
  if (range.min > range.max) {
    refuse_value(path + "." + key,
                 "is [min, max], but " + shown(range.min) + " is more than " + shown(range.max));
  }
}

void check_settings(const std::string& path, const ZoneSpec& zone) {
  require_range(path, "width", zone.width, kMinZoneSide, kMaxZoneSide);
  require_range(path, "height", zone.height, kMinZoneSide, kMaxZoneSide);
  require_range(path, "count", zone.count, 0, kMaxBalls);
  check_min_max(path, "speed", zone.speed, 0, kMaxInputSpeed);
  require_range(path, "gravity", zone.gravity, zone.board ? kMinBoardGravity : 0, kMaxGravity);
  require_range(path, "restitution", zone.restitution, 0, 1);
  require_range(path, "spring", zone.spring, 0, 1);
  require_range(path, "bounce", zone.bounce, 0, 1);
  require_range(path, "friction", zone.friction, 0, 1);
  require_range(path, "min_speed", zone.min_speed, 0, kMaxInputSpeed);
  require_range(path, "rows", zone.rows, 1, kMaxGaltonRows);
  require_range(path, "p", zone.p, 0, 1);
  if (zone.rule != Rule::solid && (zone.board || !zone.pegs.empty())) {
    refuse_value(path + (zone.board ? ".board" : ".pegs"), "needs the solid rule");
  }
  if (zone.rule == Rule::galton && !zone.balls.empty()) {
    refuse_value(path + ".balls", "galton balls all enter at the centre; use count");
  }
}

void check_own_pegs(const std::string& path, const ZoneSpec& zone) {
  if (zone.pegs.size() > kMaxPegs) {
    refuse_value(path + ".pegs", "may list at most " + shown(kMaxPegs));
  }
  for (std::size_t i = 0; i < zone.pegs.size(); ++i) {
    const std::string at = element_path(path + ".pegs", i);
    require_range(at, "x", zone.pegs[i].x, 0, zone.width);
    require_range(at, "y", zone.pegs[i].y, 0, zone.height);
    require_range(at, "radius", zone.pegs[i].radius, 1, kMaxPegRadius);
  }
}

void check_board(const std::string& path, const BoardSpec& board) {
  require_range(path, "rows", board.rows, 1, kMaxBoardLines);
  require_range(path, "columns", board.columns, 1, kMaxBoardLines);
  require_range(path, "spacing", board.spacing, 5, 10'000);
  require_range(path, "peg_radius", board.peg_radius, 1, kMaxPegRadius);
  if (board.slots.size() > kMaxSlots) {
    refuse_value(path + ".slots", "may list at most " + shown(kMaxSlots));
  }
  for (std::size_t i = 0; i < board.slots.size(); ++i) {
    const std::string at = element_path(path + ".slots", i);
    require_range(at, "points", board.slots[i].points, -kMaxPrizePoints, kMaxPrizePoints);
    check_text(at + ".label", board.slots[i].label);
  }
}

void complete_balls(const std::string& path, ZoneSpec& zone) {
  if (zone.radius.min == 0 && zone.radius.max == 0) {
    zone.radius = default_radius(zone);
  }
  check_min_max(path, "radius", zone.radius, kMinRadius, largest_radius(zone));
  for (std::size_t i = 0; i < zone.balls.size(); ++i) {
    BallSpec& ball = zone.balls[i];
    const std::string at = element_path(path + ".balls", i);
    if (ball.radius == 0) {
      ball.radius = (zone.radius.min + zone.radius.max) / 2;
    }
    require_range(at, "x", ball.x, 0, zone.width);
    require_range(at, "y", ball.y, 0, zone.height);
    require_range(at, "radius", ball.radius, kMinRadius, largest_radius(zone));
    if (const std::string fault = speed_fault(ball.vx, ball.vy); !fault.empty()) {
      refuse_value(at + (std::abs(ball.vy) > std::abs(ball.vx) ? ".vy" : ".vx"), fault);
    }
  }
  if (zone.max_balls == 0) {
    zone.max_balls = default_max_balls(zone);
  }
  const auto own_balls = static_cast<double>(zone.balls.size() + zone.count);
  require_range(path, "max_balls", zone.max_balls, std::max(own_balls, 1.0), kMaxBalls);
}

void complete_board(const std::string& path, ZoneSpec& zone, BoardSpec& board) {
  float largest = zone.radius.max;
  for (const BallSpec& ball : zone.balls) {
    largest = std::max(largest, ball.radius);
  }
  const PlinkoPlan plan(zone);
  plan.check_fit(path);
  if (board.slots.empty()) {
    board.slots = default_slots(zone, largest);
  }
  plan.check_passage(path, largest);
}

void check_cover(const std::string& path, const ZoneSpec& zone) {
  const double low = zone.radius.min;
  const double high = zone.radius.max;
  double covered =
      zone.count * disc_area(std::sqrt(((low * low) + (low * high) + (high * high)) / 3));
  for (const BallSpec& ball : zone.balls) {
    covered += disc_area(ball.radius);
  }
  const double room =
      zone.board && zone.count > 0 ? PlinkoPlan(zone).field().size() : open_area(zone);
  if (covered > most_cover(zone) * room) {
    refuse_value(path + (zone.count > 0 ? ".count" : ".balls"),
                 "the balls would cover " + shown(std::ceil(100 * covered / std::max(room, 1.0))) +
                     "% of the room for them; the limit is " + shown(100 * most_cover(zone)) + "%");
  }
}

void complete_zone(const std::string& path, ZoneSpec& zone) {
  if (zone.name.empty()) {
    refuse_value(path + ".name", "must not be empty");
  }
  check_text(path + ".name", zone.name);
  check_settings(path, zone);
  check_own_pegs(path, zone);
  if (zone.board) {
    check_board(path + ".board", *zone.board);
  }
  complete_balls(path, zone);
  if (zone.board) {
    complete_board(path, zone, *zone.board);
  }
  if (zone.rule == Rule::galton) {
    GaltonPlan(zone).check_fit(path);
  }
  if (zone.rule == Rule::solid || zone.rule == Rule::spring) {
    check_cover(path, zone);
  }
}

}  // namespace

Scene completed(Scene scene) {
  check_text("name", scene.name);
  if (scene.zones.empty() || scene.zones.size() > kMaxZones) {
    refuse_value("zones", "must list 1 to " + shown(kMaxZones) + " zones, not " +
                              std::to_string(scene.zones.size()));
  }
  std::set<std::string_view> names;
  std::uint64_t room = 0;
  for (std::size_t i = 0; i < scene.zones.size(); ++i) {
    ZoneSpec& zone = scene.zones[i];
    const std::string path = element_path("zones", i);
    complete_zone(path, zone);
    if (!names.insert(zone.name).second) {
      refuse_value(path + ".name", "another zone is already called \"" + zone.name + "\"");
    }
    room += zone.max_balls;
    if (room > kMaxBalls) {
      refuse_value(path + ".max_balls", "brings the scene to " + std::to_string(room) +
                                            " balls; the limit is " + shown(kMaxBalls));
    }
  }
  return scene;
}

}  // namespace ballworld::sim
