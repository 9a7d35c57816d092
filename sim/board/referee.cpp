#include "sim/board/referee.hpp"

#include <algorithm>
#include <cmath>

namespace ballworld::sim {
namespace {

constexpr float kDepthBelowFloor = 200;
static_assert(kDepthBelowFloor > kMaxSpeed / kTicksPerSecond);

constexpr std::uint32_t kTicksBetweenInspections = 30;
constexpr float kGraceSeconds = 30;
constexpr float kMostUsualFalls = 10;

std::uint32_t inspections_allowed(const ZoneSpec& zone) {
  const auto seconds_to_fall = [&](float height) { return std::sqrt(2 * height / zone.gravity); };
  const float usual = seconds_to_fall(zone.height) +
                      (static_cast<float>(zone.board->rows) * seconds_to_fall(zone.board->spacing));
  const float seconds = kGraceSeconds + (kMostUsualFalls * usual);
  return static_cast<std::uint32_t>(seconds * kTicksPerSecond) / kTicksBetweenInspections;
}

}  // namespace

physics::SolidSpec board_physics(const ZoneSpec& zone) {
  Layout layout = layout_of(zone);
  physics::SolidSpec spec{zone.width, zone.height + kDepthBelowFloor, zone.gravity,
                          zone.restitution, std::move(layout.pegs)};
  spec.may_sleep = false;
  for (const Wall& wall : layout.walls) {
    spec.barriers.push_back(
        {wall.x1, wall.y1, wall.x2, wall.y2 < zone.height ? wall.y2 : spec.height, wall.radius});
  }
  return spec;
}

float entry_x(const ZoneSpec& zone, const PlinkoPlan& plan, std::optional<float> x,
              Generator& generator) {
  const Mouth mouth = plan.mouth();
  float aim = zone.width / 2;
  if (zone.board->aim == Aim::random) {
    aim = generator.between(mouth.left, mouth.right);
  } else if (zone.board->aim == Aim::free && x) {
    aim = std::clamp(*x, mouth.left, mouth.right);
  }
  return aim + generator.between(-plan.jitter(), plan.jitter());
}

Referee::Referee(const ZoneSpec& zone)
    : plan_(zone),
      floor_(zone.height),
      gravity_(zone.gravity),
      most_inspections_(inspections_allowed(zone)) {}

void Referee::start(physics::Handle handle) {
  watches_.resize(std::max<std::size_t>(watches_.size(), handle + 1));
  watches_[handle] = {};
}

std::vector<Referee::Arrival> Referee::review(physics::Solid& solver, Generator& generator) {
  const bool inspecting = ++ticks_since_inspection_ >= kTicksBetweenInspections;
  if (inspecting) {
    ticks_since_inspection_ = 0;
    nudge_stuck_balls(solver, generator);
  }
  const physics::BallView balls = solver.balls();
  std::vector<Arrival> arrivals;
  for (std::uint32_t i = 0; i < balls.size(); ++i) {
    if (balls.y[i] + balls.radius[i] >= floor_ ||
        (inspecting && watches_[balls.handle[i]].inspections > most_inspections_)) {
      arrivals.push_back({i, plan_.slot_at(balls.x[i])});
    }
  }
  return arrivals;
}

void Referee::nudge_stuck_balls(physics::Solid& solver, Generator& generator) {
  std::vector<std::uint32_t> stuck;
  const physics::BallView balls = solver.balls();
  for (std::uint32_t i = 0; i < balls.size(); ++i) {
    Watch& watch = watches_[balls.handle[i]];
    if (watch.inspections > 0 && std::abs(balls.x[i] - watch.x) < balls.radius[i] / 16 &&
        balls.y[i] - watch.y < balls.radius[i] / 2) {
      stuck.push_back(i);
    }
    watch = {balls.x[i], balls.y[i], watch.inspections + 1};
  }
  for (const std::uint32_t index : stuck) {
    const physics::Ball ball = solver.balls()[index];
    const float kick = std::sqrt(gravity_ * ball.radius);  // would lift it by half its radius
    const float across = generator.signed_within({kick / 4, kick / 2});
    solver.move(index, ball.x, ball.y, ball.vx + across, ball.vy - generator.between(0, kick));
  }
}

void Referee::save(BlockWriter& out, physics::BallView balls) const {
  out.put(ticks_since_inspection_);
  for (const physics::Handle handle : balls.handle) {
    out.put(watches_[handle]);
  }
}

void Referee::load(BlockReader& in, physics::BallView balls) {
  ticks_since_inspection_ = in.take<std::uint32_t>();
  for (const physics::Handle handle : balls.handle) {
    watches_[handle] = in.take<Watch>();
  }
}

}  // namespace ballworld::sim
