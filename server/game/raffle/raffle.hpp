#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ballworld/sim/world.hpp"
#include "protocol/commands.hpp"
#include "protocol/snapshot.hpp"

// A raffle is the sum of its facts: short texts that are only ever appended. Store those of each
// tick before anyone sees that tick, and `Raffle::restore` goes on to the same winners.
namespace ballworld::server::raffle {

inline constexpr std::size_t kMaxEntrants = 10'000;

using Key = std::array<std::uint8_t, 32>;

/// Separate keys, since the seed is published in the end and the others never are.
struct Secrets {
  Key seed{};
  Key codes{};
  Key signing{};
};

/// From the operating system.
Secrets fresh_secrets();

struct Opening {
  std::uint64_t id = 0;
  std::string zone;  // the name of a zone that takes drops
  std::string time;  // ISO 8601, UTC
  Secrets secrets;
};

struct Entrant {
  protocol::PlayerId player = 0;  // 0: a name from the host's list
  std::string name;
  sim::Color color = 0;
};

enum class Phase : std::uint8_t { open, closed, countdown, falling, finished, abandoned };

/// What must be stored, in one transaction.
struct Changes {
  std::uint64_t raffle = 0;
  std::uint64_t first_index = 0;        // of `facts`, counting from 0 in each raffle
  std::vector<std::string> facts;       // they hold the seed, so never show them
  std::string summary;                  // replaces the raffle's element of `GET api/raffles`
  std::optional<sim::Checkpoint> fall;  // replaces any earlier one; as secret as the facts
};

/// One raffle, from opening to its last redraw. A call that returns an error has changed nothing.
class Raffle {
 public:
  using Refusal = std::optional<protocol::Error>;

  static protocol::Result<Raffle> open(const Opening& opening, const protocol::OpenRaffle& command);
  /// Goes on from all of a raffle's facts, in order. Throws `std::invalid_argument` if damaged.
  /// The latest `Changes::fall` makes it quick, and changes nothing else.
  static Raffle restore(std::span<const std::string> facts,
                        const std::optional<sim::Checkpoint>& fall = {});
  /// A copy to close or start on another thread. It has no `board`, and none of the changes so far.
  [[nodiscard]] Raffle draft() const;

  Raffle(Raffle&& other) noexcept;
  Raffle& operator=(Raffle&& other) noexcept;
  ~Raffle();

  Refusal enter(const Entrant& entrant, const std::optional<std::string>& code);
  /// These two follow a player's new name or kick, and do nothing once entries have closed.
  void amend(const Entrant& entrant);
  void withdraw(protocol::PlayerId player);

  Refusal close();
  /// Only once. It closes entries if they are open. The balls, one for each entrant, take ids from
  /// `first_ball` up.
  Refusal start(const protocol::StartRaffle& command, sim::BallId first_ball);
  /// Call it with each step of the main world. It does nothing unless there is a `board`.
  void advance();
  Refusal redraw(const protocol::Redraw& command, std::string_view time);
  /// Abandons it, unless it has finished. Take the changes, and then let go of the raffle.
  void end();

  [[nodiscard]] std::uint64_t id() const;
  [[nodiscard]] Phase phase() const;
  [[nodiscard]] const std::string& zone() const;
  [[nodiscard]] bool has_entered(protocol::PlayerId player) const;

  /// The wide board to show in place of `zone`, under its name, during the countdown and the
  /// fall. Null at other times.
  [[nodiscard]] const sim::ZoneSpec* board() const;
  /// These three only while there is a `board`.
  protocol::FramePtr capture();
  [[nodiscard]] std::size_t ball_count() const;
  [[nodiscard]] std::span<const std::uint64_t> slot_counts() const;

  /// The whole `raffle` message. It keeps its pointer until it changes.
  std::shared_ptr<const std::string> message();
  /// Fields for the ack of `open_raffle`, each with a comma before it.
  [[nodiscard]] std::string opening_ack_fields() const;
  /// What has happened since the last call, if anything has.
  std::optional<Changes> take_changes();

 private:
  struct State;
  explicit Raffle(std::unique_ptr<State> state);
  std::unique_ptr<State> state_;
};

/// The `raffle` message while there is none.
inline constexpr std::string_view kNoRaffleMessage = R"({"type":"raffle","raffle":null})";

/// `GET api/raffles/ID`, which anyone may read, from the stored facts.
std::string record_file(std::span<const std::string> facts);
/// `GET api/raffles/ID/codes`, for the host alone.
std::string code_list(std::span<const std::string> facts);

}  // namespace ballworld::server::raffle
