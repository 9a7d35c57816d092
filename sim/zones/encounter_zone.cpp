#include <algorithm>
#include <cmath>
#include <set>

#include "sim/physics/encounter.hpp"
#include "sim/zones/placement.hpp"
#include "sim/zones/zone.hpp"

namespace ballworld::sim {
namespace {

constexpr std::uint32_t kShortestLeg = 6 * kTicksPerSecond;
constexpr std::uint32_t kLongestLeg = 8 * kTicksPerSecond;

static_assert(sizeof(physics::Glider) == 32, "gliders are stored as they are");

// Where a throw leads in `ticks`, stopping short at the edge of the area.
Point end_of_throw(Point from, Point velocity, std::uint32_t ticks, const Area& area) {
  float seconds = static_cast<float>(ticks) / kTicksPerSecond;
  if (velocity.x != 0) {
    seconds = std::min(seconds, ((velocity.x > 0 ? area.right : area.left) - from.x) / velocity.x);
  }
  if (velocity.y != 0) {
    seconds = std::min(seconds, ((velocity.y > 0 ? area.bottom : area.top) - from.y) / velocity.y);
  }
  return area.nearest({from.x + (velocity.x * seconds), from.y + (velocity.y * seconds)});
}

class EncounterZone final : public Zone {
 public:
  explicit EncounterZone(const ZoneSetup& setup)
      : Zone(setup), physics_(setup.spec.width, setup.spec.height, setup.engine) {}

  // Balls here may overlap, so a place is taken only by a ball spawned on that very point.
  std::string spawn(const Spawn& spawn, BallId first) override {
    const std::vector<float> radii = draw_radii(spawn);
    std::vector<Point> places(radii.size());
    const Room room{area_of(spec()),
                    [this](Point at, float /*radius*/) { return !taken_.contains({at.x, at.y}); },
                    [&](std::size_t ball, Point at) {
                      places[ball] = at;
                      taken_.emplace(at.x, at.y);
                    }};
    spreader_.place(room, spawn, radii, spawn.radius.value_or(spec().radius.max), generator());
    for (std::size_t i = 0; i < radii.size(); ++i) {
      physics_.add(
          enrol_glider(first + i, {places[i].x, places[i].y, spawn.vx.value_or(0),
                                   spawn.vy.value_or(0), radii[i], spawn.color, spawn.owner}));
    }
    return {};
  }

  void step(std::vector<Landing>& /*landings*/) override {
    taken_.clear();
    spreader_.forget();
    physics_.step();
  }

 private:
  physics::Glider enrol_glider(BallId id, const BallSpec& ball) {
    const Area area = area_of(spec()).inset(ball.radius);
    const auto leg = static_cast<std::uint32_t>(kShortestLeg +
                                                generator().below(kLongestLeg - kShortestLeg + 1));
    const Point from = area.nearest({ball.x, ball.y});
    Point to = end_of_throw(from, {ball.vx, ball.vy}, leg, area);
    if (std::abs(to.x - from.x) + std::abs(to.y - from.y) < 1) {
      to = random_point(area, generator());
    }
    const physics::Handle handle =
        ball_register().enrol({id, ball.owner, ball.radius, color_or_random(ball.color)});
    return {handle, ball.radius, from.x, from.y, to.x, to.y, leg, 0};
  }

  void add_scene_balls(BallId first) override {
    for (const BallSpec& ball : spec().balls) {
      physics_.add(enrol_glider(first++, ball));
    }
    for (const float radius : draw_radii({.count = spec().count})) {
      const Point at = random_point(area_of(spec()).inset(radius), generator());
      physics::Glider glider = enrol_glider(first++, {.x = at.x, .y = at.y, .radius = radius});
      // Part of the way along, or the whole field would draw in and out together.
      glider.phase = static_cast<std::uint32_t>(generator().below(2 * glider.leg_ticks));
      physics_.add(glider);
    }
  }

  physics::BallView balls() override { return physics_.balls(); }
  void remove_at(std::span<const std::uint32_t> indices) override { physics_.remove(indices); }

  // Gliders stay in the order added, which is the roster's.
  void finish_frame(ZoneFrame& frame) override {
    const std::span<const std::uint8_t> meeting = physics_.meeting();
    frame.meeting.assign(meeting.begin(), meeting.end());
  }

  void save_motion(BlockWriter& out) override {
    std::vector<physics::Glider> gliders(ball_count());
    for (std::size_t i = 0; i < gliders.size(); ++i) {
      gliders[i] = physics_.glider(i);
    }
    out.put_list(gliders);
    std::vector<Point> taken;
    taken.reserve(taken_.size());
    for (const auto& [x, y] : taken_) {
      taken.push_back({x, y});
    }
    out.put_list(taken);
  }

  void load_motion(BlockReader& in) override {
    for (const physics::Glider& glider : in.take_list<physics::Glider>()) {
      require_intact(glider.leg_ticks <= kLongestLeg && glider.phase < 2 * glider.leg_ticks,
                     "a ball is out of range");
      physics_.add(glider);
    }
    ball_register().require_handles(physics_.balls().handle);
    for (const Point at : in.take_list<Point>()) {
      taken_.emplace(at.x, at.y);
    }
  }

  physics::Encounter physics_;
  Spreader spreader_;
  std::set<std::pair<float, float>> taken_;  // since the last step
};

}  // namespace

std::unique_ptr<Zone> make_encounter_zone(const ZoneSetup& setup) {
  return std::make_unique<EncounterZone>(setup);
}

}  // namespace ballworld::sim
