#pragma once

#include <utility>

#include "sim/scene/wording.hpp"
#include "sim/zones/placement.hpp"
#include "sim/zones/zone.hpp"

namespace ballworld::sim {

/// A zone whose balls have a place and a velocity. `Physics` is `physics::Solid` or
/// `physics::Spring`.
template <typename Physics>
class BoxZone : public Zone {
 public:
  template <typename PhysicsSpec>
  BoxZone(const ZoneSetup& setup, const PhysicsSpec& physics_spec)
      : Zone(setup), physics_(physics_spec, setup.engine), open_area_(open_area(setup.spec)) {}

  std::string spawn(const Spawn& spawn, BallId first) override {
    const Generator before = generator();
    const std::vector<float> radii = draw_radii(spawn);
    if (excess_cover(radii) > 0) {
      generator() = before;
      return "balls may cover at most " + shown(100 * most_cover(spec())) + "% of it";
    }
    add_balls(spawn, radii, first, area_of(spec()));
    return {};
  }

  void step(std::vector<Landing>& /*landings*/) override {
    spreader_.forget();
    physics_.step();
  }

 protected:
  /// Where the scene's random balls start.
  [[nodiscard]] virtual Area starting_area() const { return area_of(spec()); }
  virtual Point starting_velocity() { return random_velocity(spec().speed, generator()); }

  virtual void add(const physics::Ball& ball) {
    cover_ += cover_of(ball.radius);
    physics_.add(ball);
  }

  [[nodiscard]] double excess_cover(std::span<const float> radii) const override {
    double cover = cover_;
    for (const float radius : radii) {
      cover += cover_of(radius);
    }
    return cover - (most_cover(spec()) * open_area_);
  }

  Physics& solver() { return physics_; }
  [[nodiscard]] const Physics& solver() const { return physics_; }
  physics::BallView balls() override { return physics_.balls(); }

  void add_scene_balls(BallId first) override {
    for (const BallSpec& ball : spec().balls) {
      const Point at = area_of(spec()).inset(ball.radius).nearest({ball.x, ball.y});
      const BallRecord record{first++, ball.owner, ball.radius, color_or_random(ball.color)};
      add({ball_register().enrol(record), at.x, at.y, ball.vx, ball.vy, ball.radius});
    }
    const Spawn random{.count = spec().count};
    add_balls(random, draw_radii(random), first, starting_area());
  }

  void remove_at(std::span<const std::uint32_t> indices) override {
    const std::span<const float> radii = physics_.balls().radius;
    for (const std::uint32_t index : indices) {
      cover_ -= cover_of(radii[index]);
    }
    spreader_.forget();
    physics_.remove(indices);
  }

  void save_motion(BlockWriter& out) override { save_balls(out); }

  void load_motion(BlockReader& in) override {
    for (const physics::Ball& ball : load_balls(in)) {
      add(ball);
    }
  }

 private:
  void add_balls(const Spawn& spawn, std::span<const float> radii, BallId first, Area area) {
    std::vector<physics::Handle> handles;
    handles.reserve(radii.size());
    for (const float radius : radii) {
      handles.push_back(
          ball_register().enrol({first++, spawn.owner, radius, color_or_random(spawn.color)}));
    }
    const Room room{area,
                    [this](Point at, float radius) { return physics_.is_free(at.x, at.y, radius); },
                    [&](std::size_t ball, Point at) {
                      const Point velocity = starting_velocity();
                      add({handles[ball], at.x, at.y, spawn.vx.value_or(velocity.x),
                           spawn.vy.value_or(velocity.y), radii[ball]});
                    }};
    spreader_.place(room, spawn, radii, spawn.radius.value_or(spec().radius.max), generator());
  }

  Physics physics_;
  Spreader spreader_;
  double open_area_;
  double cover_ = 0;
};

}  // namespace ballworld::sim
