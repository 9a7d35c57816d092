#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "ballworld/sim/frame.hpp"
#include "ballworld/sim/scene.hpp"
#include "ballworld/sim/workers.hpp"

namespace ballworld::sim {

/// Rises whenever one scene, seed and command log would give another hash.
inline constexpr std::uint32_t kPhysicsVersion = 2;

/// How a world is computed. None of it changes a result.
struct Engine {
  Workers* workers = nullptr;  // must outlive the world; null: the calling thread alone
  bool simd = true;
};

/// Where a world begins. A world that follows another carries on its ticks and ball ids.
/// Only the seed decides what happens: give each world its own, or the same drops fall the same
/// way.
struct Origin {
  std::uint64_t seed = 1;
  std::uint64_t tick = 0;
  BallId first_ball = 1;
};

struct Drop {
  std::size_t zone = 0;
  std::optional<float> x;  // the centre
  std::uint32_t count = 1;
  OwnerId owner = 0;
  std::optional<Color> color;
};

/// What is left out is chosen by the world's generator.
struct Spawn {
  std::size_t zone = 0;
  std::optional<float> x;
  std::optional<float> y;
  std::optional<float> vx;
  std::optional<float> vy;
  std::optional<float> radius;
  std::optional<Color> color;
  std::uint32_t count = 1;
  OwnerId owner = 0;
};

enum class Refusal : std::uint8_t { none, wrong_zone, out_of_range, zone_full };

/// All of a command's balls, with ids from `first` up, or a refusal that changed nothing.
struct Admission {
  Refusal refusal = Refusal::none;
  std::string reason;  // for people; empty unless refused
  BallId first = 0;
  std::uint32_t count = 0;
};

struct Landing {
  std::uint32_t zone = 0;
  std::uint32_t slot = 0;
  BallId ball = 0;
  OwnerId owner = 0;
  bool dropped = true;  // false for a ball that the scene placed
};

/// Works out a slot for each of some drops, and gives up early once `wanted` returns false. It owns
/// its data, so another thread may call it while the world moves on.
using Forecast = std::function<std::vector<Landing>(const std::function<bool()>& wanted)>;

/// A world's whole state, as little-endian bytes.
struct Checkpoint {
  std::string balls;   // portable: every later release reads it
  std::string solver;  // only for `physics_version`; others ignore it
  std::uint32_t physics_version = kPhysicsVersion;
};

/// The zones of one scene under one tick, one seed and one space of ball ids.
/// Commands take effect at once, in the order called; nothing moves until the next `step`.
class World {
 public:
  /// Throws `std::invalid_argument`, naming the value by its path, for a scene that cannot run.
  explicit World(Scene scene, Origin origin = {}, Engine engine = {});
  /// Goes on from `save`, to the same hashes. Throws `std::invalid_argument` for damaged bytes.
  World(Scene scene, const Checkpoint& checkpoint, Engine engine = {});
  World(World&& other) noexcept;
  World& operator=(World&& other) noexcept;
  ~World();

  Admission drop(const Drop& drop);
  Admission spawn(const Spawn& spawn);
  /// For a spawn that is refused as `zone_full`: how many of these balls, from the first on, must
  /// be removed for it to fit. Nothing if all would not be enough. It changes nothing.
  [[nodiscard]] std::optional<std::size_t> room_for(const Spawn& spawn,
                                                    std::span<const BallId> balls);
  /// Takes balls out of a zone, waiting drops too, with no landing. Unknown ids are passed over.
  void remove(std::size_t zone, std::span<const BallId> balls);
  /// Takes every ball out of a zone. Settle a board first, or its drops get no result.
  void clear(std::size_t zone);
  /// Sets aside `count` ball ids for use outside this world, and returns the first.
  BallId reserve_ids(std::uint32_t count);
  /// Renumbers the current tick, for a world that was built while another went on.
  void set_tick(std::uint64_t tick);

  /// Advances one tick. The landings, by zone and then ball id, last until the next call.
  std::span<const Landing> step();
  /// Runs one board alone, within the current tick, until every drop has landed, waiting ones too,
  /// and every ball of the scene that does not recycle. The landings are in the order they fell.
  std::vector<Landing> settle(std::size_t zone);
  /// Where a board's drops, or one owner's, would land if each fell on alone from where it is.
  /// That is far quicker than to `settle` a crowd. Empty if there are no such drops.
  [[nodiscard]] Forecast forecast(std::size_t zone, std::optional<OwnerId> owner = {});
  /// Lands drops of one board in the slots given, each drop named once; one that is already in
  /// a Plinko slot gets that. Gives the landings of those
  /// that were still in play.
  std::vector<Landing> land(std::size_t zone, std::span<const Landing> foreseen);

  [[nodiscard]] const Scene& scene() const;
  [[nodiscard]] std::uint64_t tick() const;
  [[nodiscard]] BallId next_ball() const;
  [[nodiscard]] std::size_t ball_count(std::size_t zone) const;
  /// Accepted drops that have not landed: falling, or waiting at the mouth.
  [[nodiscard]] std::size_t drops_in_play(std::size_t zone) const;
  /// Landings in each slot since the world began, recycled balls included.
  [[nodiscard]] std::span<const std::uint64_t> slot_counts(std::size_t zone) const;
  [[nodiscard]] std::uint64_t hash() const;
  [[nodiscard]] Checkpoint save() const;

  /// Copies a zone out, and forgets its peg hits. It never changes a result or the hash.
  ZoneFrame capture(std::size_t zone, bool with_velocities = false);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace ballworld::sim
