#include "server/game/raffle/fall.hpp"

#include <spdlog/spdlog.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <stdexcept>

#include "protocol/scene_json.hpp"

namespace ballworld::server::raffle {
namespace {

constexpr sim::BallId kFirstFallBall = 1;
constexpr float kSpeedPerPush = 0.125F;  // so up to 16 units a second either way
constexpr std::array<sim::Color, 8> kListColors = {0xE5484D, 0xF76B15, 0x30A46C, 0x12A594,
                                                   0x0090FF, 0x6E56CF, 0xD6409F, 0x7CB518};

sim::World build_world(std::string_view board, const Deal& dealt) {
  auto scene = protocol::parse_scene(board);
  if (!scene) throw std::invalid_argument("board: " + scene.error().message);
  sim::ZoneSpec& zone = scene->zones.at(0);
  if (scene->zones.size() != 1 || !zone.board || zone.board->recycle || zone.count != 0 ||
      zone.balls.size() != dealt.push.size()) {
    throw std::invalid_argument("board: it is not one board with one ball for each entrant");
  }
  for (std::size_t ball = 0; ball < zone.balls.size(); ++ball) {
    zone.balls[ball].vx += kSpeedPerPush * static_cast<float>(dealt.push[ball]);
  }
  return sim::World(std::move(*scene), {.seed = dealt.world_seed, .first_ball = kFirstFallBall});
}

std::uint32_t number_of(sim::BallId id) {
  return static_cast<std::uint32_t>(id - kFirstFallBall);
}

}  // namespace

Fall::Fall(std::string_view board, const Deal& dealt)
    : world_(build_world(board, dealt)),
      board_(world_.scene().zones[0]),
      placed_(dealt.push.size()),
      unplaced_(dealt.push.size()) {
  board_.balls = {};
}

void Fall::skip_to(const sim::Checkpoint& saved) {
  if (saved.physics_version != sim::kPhysicsVersion) return;
  try {
    world_ = sim::World(world_.scene(), saved);
  } catch (const std::invalid_argument& error) {
    spdlog::warn("the raffle's fall is simulated from its start, since {}", error.what());
  }
}

void Fall::dress(sim::BallId first_ball, std::span<const Entrant> entrants, const Deal& dealt) {
  for (std::size_t ball = 0; ball < dealt.entrant.size(); ++ball) {
    const Entrant& entrant = entrants[dealt.entrant[ball]];
    const sim::Color list_color = kListColors[dealt.entrant[ball] % kListColors.size()];
    costumes_.id.push_back(first_ball + ball);
    costumes_.owner.push_back(entrant.player);
    costumes_.color.push_back(entrant.player == 0 ? list_color : entrant.color);
  }
}

void Fall::pass_over(std::span<const std::uint32_t> balls) {
  for (const std::uint32_t ball : balls) place(ball);
}

std::vector<std::uint32_t> Fall::step() {
  std::vector<std::uint32_t> landed;
  for (const sim::Landing& landing : world_.step()) {
    if (place(number_of(landing.ball))) landed.push_back(number_of(landing.ball));
  }
  if (world_.tick() >= kMaxFallTicks) {
    for (const std::uint32_t ball : stragglers()) {
      if (place(ball)) landed.push_back(ball);
    }
  }
  return landed;
}

protocol::FramePtr Fall::capture() {
  sim::ZoneFrame frame = world_.capture(0);
  if (frame.roster != plain_roster_) {
    plain_roster_ = frame.roster;
    sim::Roster dressed = *plain_roster_;
    for (std::size_t i = 0; i < dressed.id.size(); ++i) {
      const std::uint32_t ball = number_of(dressed.id[i]);
      dressed.id[i] = costumes_.id[ball];
      dressed.owner[i] = costumes_.owner[ball];
      dressed.color[i] = costumes_.color[ball];
    }
    dressed_roster_ = std::make_shared<const sim::Roster>(std::move(dressed));
  }
  frame.roster = dressed_roster_;
  return std::make_shared<const sim::ZoneFrame>(std::move(frame));
}

bool Fall::place(std::uint32_t ball) {
  if (placed_.at(ball)) return false;
  placed_[ball] = true;
  --unplaced_;
  return true;
}

/// Every ball, those furthest down first.
std::vector<std::uint32_t> Fall::stragglers() {
  const sim::ZoneFrame frame = world_.capture(0);
  std::vector<float> depth(placed_.size());
  for (std::size_t i = 0; i < frame.y.size(); ++i) {
    depth[number_of(frame.roster->id[i])] = frame.y[i];
  }
  std::vector<std::uint32_t> balls(placed_.size());
  std::ranges::iota(balls, 0U);
  std::ranges::sort(balls, {}, [&](std::uint32_t ball) { return std::pair(-depth[ball], ball); });
  return balls;
}

}  // namespace ballworld::server::raffle
