#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "ballworld/sim/world.hpp"
#include "server/store/rows.hpp"

namespace ballworld::server::game {

/// The world, changed only in ways that a restart can repeat. Frequent changes go in the journal,
/// and rare ones call for a checkpoint.
class Arena {
 public:
  explicit Arena(sim::World world);

  /// Goes on from the stored tick. `unreported` gets any landings that are not yet results.
  /// Throws `std::invalid_argument` if what was saved is damaged.
  static Arena recover(const store::Saved& saved, sim::Engine engine,
                       std::vector<sim::Landing>& unreported);

  sim::Admission drop(const sim::Drop& drop);
  sim::Admission spawn(const sim::Spawn& spawn);
  void remove(std::size_t zone, std::vector<sim::BallId> balls);
  std::span<const sim::Landing> step();
  /// Gives the landings of those still in play, which must become the next results.
  std::vector<sim::Landing> land(std::size_t zone, std::span<const sim::Landing> foreseen);
  /// For any other change.
  sim::World& edit();

  [[nodiscard]] const sim::World& world() const { return world_; }
  sim::ZoneFrame capture(std::size_t zone);
  std::optional<std::size_t> room_for(const sim::Spawn& spawn, std::span<const sim::BallId> balls) {
    return world_.room_for(spawn, balls);
  }
  sim::Forecast forecast(std::size_t zone, std::optional<sim::OwnerId> owner) {
    return world_.forecast(zone, owner);
  }
  [[nodiscard]] std::vector<std::uint64_t> slot_counts(std::size_t zone) const;
  [[nodiscard]] std::size_t ball_count() const;
  [[nodiscard]] std::size_t drops_in_play() const;

  [[nodiscard]] bool has_changes() const { return edited_ || !journal_.empty(); }
  /// Adds the changes to a batch that will be stored, as a checkpoint if a replay would be slow.
  void flush(store::Batch& batch);

 private:
  void record(store::Change change, sim::BallId first_ball, const sim::Spawn& request);
  [[nodiscard]] std::size_t slots_before(std::size_t zone) const;
  bool replay(const store::Saved& saved);
  void salvage(const store::Saved& saved, std::vector<sim::Landing>& unreported);

  sim::World world_;
  std::vector<std::uint64_t> uncounted_;
  std::vector<store::JournalRow> journal_;
  bool edited_ = true;
  // Since the checkpoint:
  std::uint64_t changes_ = 0;
  std::uint64_t ticks_ = 0;
  std::uint64_t ball_ticks_ = 0;
};

}  // namespace ballworld::server::game
