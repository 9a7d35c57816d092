#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "ballworld/sim/world.hpp"
#include "sim/physics/balls.hpp"
#include "sim/state/ball_register.hpp"
#include "sim/state/checkpoint_bytes.hpp"
#include "sim/state/generator.hpp"

namespace ballworld::sim {

struct ZoneSetup {
  const ZoneSpec& spec;  // outlives the zone
  std::uint32_t index = 0;
  std::uint64_t seed = 0;
  Engine engine;
};

/// What every rule shares: who is here, the zone's own stream of chance, and its landings.
/// The world has checked each command's ranges, and that it suits the zone.
class Zone {
 public:
  explicit Zone(const ZoneSetup& setup);
  Zone(const Zone&) = delete;
  Zone& operator=(const Zone&) = delete;
  virtual ~Zone() = default;

  /// Adds the scene's listed balls and then its random ones. Gives the first id not used.
  BallId populate(BallId first);
  /// Each gives why the zone is full, having changed nothing, or else an empty string.
  virtual std::string drop(const Drop& drop, BallId first);
  virtual std::string spawn(const Spawn& spawn, BallId first);
  std::optional<std::size_t> room_for(const Spawn& spawn, std::span<const BallId> ids);
  virtual void remove(std::span<const BallId> ids);
  virtual void clear();
  /// Appends the tick's landings, in any order.
  virtual void step(std::vector<Landing>& landings) = 0;
  virtual Forecast forecast(std::optional<OwnerId> /*owner*/) { return {}; }
  virtual std::vector<Landing> land_early(std::span<const Landing> foreseen);

  [[nodiscard]] std::size_t ball_count() const { return register_.size(); }
  [[nodiscard]] virtual std::size_t waiting_count() const { return 0; }
  [[nodiscard]] std::size_t drops_in_play() const;
  [[nodiscard]] bool is_settled() const;
  [[nodiscard]] std::span<const std::uint64_t> slot_counts() const { return slot_counts_; }
  ZoneFrame capture(bool with_velocities);

  void save(BlockWriter& out);
  /// Takes the place of `populate`.
  void load(BlockReader& in);
  /// What only this version of the physics can use.
  virtual void save_solver(BlockWriter& /*out*/) const {}
  virtual void load_solver(BlockReader& /*in*/) {}

 protected:
  virtual void add_scene_balls(BallId first) = 0;
  virtual physics::BallView balls() = 0;
  /// Takes rising indices into `balls()`, of balls that have been struck from the register.
  virtual void remove_at(std::span<const std::uint32_t> indices) = 0;
  /// By how much balls of these radii would pass the area that the zone lets balls cover.
  [[nodiscard]] virtual double excess_cover(std::span<const float> /*radii*/) const { return 0; }
  [[nodiscard]] virtual bool holds(BallId id) const { return register_.find(id).has_value(); }
  /// Adds what the rule has beside positions and velocities. The roster is already there.
  virtual void finish_frame(ZoneFrame& /*frame*/) {}
  virtual void save_motion(BlockWriter& out) = 0;
  virtual void load_motion(BlockReader& in) = 0;

  [[nodiscard]] const ZoneSpec& spec() const { return spec_; }
  Generator& generator() { return generator_; }
  BallRegister& ball_register() { return register_; }
  [[nodiscard]] const BallRegister& ball_register() const { return register_; }

  Color color_or_random(std::optional<Color> color);
  /// The radius of each new ball.
  std::vector<float> draw_radii(const Spawn& spawn);
  [[nodiscard]] bool is_from_scene(BallId id) const { return id < first_after_scene_; }
  /// Whether the ball is a drop, and of `owner` if one is given.
  [[nodiscard]] bool is_drop_of(const BallRecord& ball, std::optional<OwnerId> owner) const {
    return !is_from_scene(ball.id) && owner.value_or(ball.owner) == ball.owner;
  }
  [[nodiscard]] Landing landing_of(const BallRecord& ball, std::uint32_t slot) const {
    return {index_, slot, ball.id, ball.owner, !is_from_scene(ball.id)};
  }
  void count_landing(std::uint32_t slot) { ++slot_counts_[slot]; }
  /// Counts the landing, and strikes the ball from the register.
  Landing land(physics::Handle handle, std::uint32_t slot);

  /// For the rules whose state is `balls()`: its columns, in its order.
  void save_balls(BlockWriter& out);
  std::vector<physics::Ball> load_balls(BlockReader& in);

 private:
  const ZoneSpec& spec_;
  std::uint32_t index_;
  Generator generator_;
  BallRegister register_;
  BallId first_after_scene_ = 0;
  std::vector<std::uint64_t> slot_counts_;
};

std::unique_ptr<Zone> make_encounter_zone(const ZoneSetup& setup);
std::unique_ptr<Zone> make_spring_zone(const ZoneSetup& setup);
std::unique_ptr<Zone> make_solid_zone(const ZoneSetup& setup);
std::unique_ptr<Zone> make_plinko_zone(const ZoneSetup& setup);
std::unique_ptr<Zone> make_galton_zone(const ZoneSetup& setup);

}  // namespace ballworld::sim
