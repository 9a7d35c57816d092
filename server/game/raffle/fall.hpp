#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "ballworld/sim/world.hpp"
#include "server/game/raffle/draw.hpp"

namespace ballworld::server::raffle {

/// Balls still falling after this long are ranked by how far they have come.
inline constexpr std::uint64_t kMaxFallTicks = std::uint64_t{50} * sim::kTicksPerSecond;

/// A raffle's balls, numbered from 0, in a world of their own. The order in which they land
/// depends on the board and the deal alone.
class Fall {
 public:
  /// Throws `std::invalid_argument` unless `board` is a scene of one board with the deal's balls.
  Fall(std::string_view board, const Deal& dealt);

  /// Goes on from an earlier `save` of this fall, unless that is damaged or of other physics.
  void skip_to(const sim::Checkpoint& saved);
  [[nodiscard]] sim::Checkpoint save() const { return world_.save(); }
  [[nodiscard]] std::uint64_t tick() const { return world_.tick(); }

  /// Gives the balls the ids, owners and colours that `capture` shows.
  void dress(sim::BallId first_ball, std::span<const Entrant> entrants, const Deal& dealt);
  /// These balls have their places already: `step` will not report them.
  void pass_over(std::span<const std::uint32_t> balls);

  /// The balls that land in the next tick, lowest number first. Each is reported once.
  std::vector<std::uint32_t> step();
  [[nodiscard]] bool over() const { return unplaced_ == 0; }

  /// Without its list of balls.
  [[nodiscard]] const sim::ZoneSpec& board() const { return board_; }
  protocol::FramePtr capture();
  [[nodiscard]] std::size_t ball_count() const { return world_.ball_count(0); }
  [[nodiscard]] std::span<const std::uint64_t> slot_counts() const { return world_.slot_counts(0); }

 private:
  bool place(std::uint32_t ball);
  std::vector<std::uint32_t> stragglers();

  sim::World world_;
  sim::ZoneSpec board_;
  std::vector<bool> placed_;
  std::size_t unplaced_;

  sim::Roster costumes_;  // by ball number
  std::shared_ptr<const sim::Roster> plain_roster_;
  std::shared_ptr<const sim::Roster> dressed_roster_;
};

}  // namespace ballworld::server::raffle
