#include "server/game/raffle/board.hpp"

#include <algorithm>

#include "protocol/scene_json.hpp"

namespace ballworld::server::raffle {
namespace {

constexpr float kPegSpacing = 36;
constexpr float kPegRadius = 4;
constexpr float kBallRadius = 8;
constexpr float kStartPitch = kPegSpacing / 2;  // between the centres of waiting balls
// A short board has gentle gravity, so that its race too lasts long enough to follow.
constexpr float kGravityPerPegRow = 20;
constexpr float kRaffleRestitution = 0.55F;

constexpr int kMinColumns = 22;
constexpr int kMinPegRows = 14;
constexpr int kMaxPegRows = 24;
constexpr int kMaxSlotCount = 40;
// Up to this many balls start in one line. More stand in ranks, so that the board fits a screen.
constexpr int kLongestSingleRank = 120;
constexpr int kBallsAcrossPerRank = 24;

int divide_up(int total, int each) {
  return (total + each - 1) / each;
}

int rank_count(int balls) {
  int ranks = 1;
  while (divide_up(balls, ranks) > kLongestSingleRank + (kBallsAcrossPerRank * (ranks - 1))) {
    ++ranks;
  }
  return ranks;
}

sim::ZoneSpec empty_board(const std::string& name, int across, int ranks) {
  sim::BoardSpec board;
  board.columns = std::max(kMinColumns, divide_up(across, 2) + 1);
  board.rows = std::clamp(board.columns * 2 / 5, kMinPegRows, kMaxPegRows);
  board.spacing = kPegSpacing;
  board.peg_radius = kPegRadius;
  board.slots.resize(std::min(board.columns / 2, kMaxSlotCount));

  // The pegs are centred in the zone, so the slots are as deep as the start is high.
  const float start_height = (static_cast<float>(ranks) * kStartPitch) + (2 * kPegSpacing);
  sim::ZoneSpec zone;
  zone.name = name;
  zone.width = static_cast<float>(board.columns + 2) * kPegSpacing;
  zone.height = (static_cast<float>(board.rows - 1) * kPegSpacing) + (2 * start_height);
  zone.radius = {kBallRadius, kBallRadius};
  zone.gravity = kGravityPerPegRow * static_cast<float>(board.rows);
  zone.restitution = kRaffleRestitution;
  zone.board = std::move(board);
  return zone;
}

}  // namespace

std::string design_board(const std::string& zone, std::size_t entrants) {
  const auto balls = static_cast<int>(entrants);
  const int ranks = rank_count(balls);
  const int across = divide_up(balls, ranks);
  sim::ZoneSpec spec = empty_board(zone, across, ranks);

  // A ball halfway between two pegs would fall faster than one above a peg, so each starts a
  // quarter of a spacing from both. Few balls are spread out by whole spacings.
  const int places = 2 * (spec.board->columns - 1);
  const int stride = std::max(1, places / across);
  const int first_place = (places - (stride * (across - 1))) / 2;
  const float left = (spec.width - (static_cast<float>(places - 1) * kStartPitch)) / 2;
  for (int ball = 0; ball < balls; ++ball) {
    const int place = first_place + (stride * (ball % across));
    const int rank = ranks - (ball / across);
    spec.balls.push_back({.x = left + (static_cast<float>(place) * kStartPitch),
                          .y = (static_cast<float>(rank) * kStartPitch) + (kPegSpacing / 2),
                          .radius = kBallRadius});
  }
  return protocol::write_scene(sim::completed({.name = "raffle", .zones = {std::move(spec)}}));
}

}  // namespace ballworld::server::raffle
