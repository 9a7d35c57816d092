#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <span>
#include <variant>
#include <vector>

#include "server/game/arena.hpp"
#include "server/game/board_gate.hpp"
#include "server/game/command_queue.hpp"
#include "server/game/errand.hpp"
#include "server/game/guest_balls.hpp"
#include "server/game/now.hpp"
#include "server/game/player_ids.hpp"
#include "server/game/players.hpp"
#include "server/game/raffle/raffle.hpp"
#include "server/game/receipts.hpp"
#include "server/game/turn.hpp"

namespace ballworld::server::game {

struct GameOptions {
  std::optional<std::uint64_t> seed;  // otherwise each round gets a secret one
  sim::Engine engine;
  unsigned snapshot_rate = 30;
  std::launch errands = std::launch::async;
};

/// A stored game, rebuilt in memory.
struct Recovered {
  /// Throws `std::invalid_argument` if what was saved is damaged.
  Recovered(store::Saved from, sim::Engine engine);

  store::Saved saved;
  std::vector<sim::Landing> unreported;
  std::optional<Arena> arena;  // none before the first round
  std::optional<raffle::Raffle> raffle;
};

class Presences;

/// What the game shares with other threads, and the tick's own view of the store.
struct Services {
  const Tokens& tokens;
  PlayerIds& ids;
  const Presences& presences;
  store::Reader& reader;
};

/// The rules. It lives on the tick's thread, and turns commands and time into `Turn`s.
class Game {
 public:
  Game(Recovered recovered, const GameOptions& options, const Services& services);

  /// Finishes the recovery, and begins a round if given a scene. The turn always has a batch.
  Turn start(Now now, std::optional<sim::Scene> scene);
  Turn turn(Now now, std::span<Command> commands);
  /// Whether commands of earlier turns still wait for an errand.
  [[nodiscard]] bool is_busy() const { return !waiting_.empty(); }
  /// A last turn that leaves nothing to replay, and refuses the commands that wait.
  Turn stop(Now now);

  /// Answers a command while the world holds. Gives nothing for the repeat of one that is
  /// taken but not yet durable, which must wait.
  [[nodiscard]] std::optional<Reply> refuse(const Command& command, const protocol::Error& why,
                                            std::uint64_t durable_clock) const;
  [[nodiscard]] const sim::World& world() const { return arena_->world(); }

 private:
  using Outcome = std::variant<protocol::Error, store::Ack, Errand::Plan>;
  using Refusal = std::optional<protocol::Error>;

  struct Zone {
    std::vector<sim::Prize> prizes;
    BoardGate gate;
    GuestBalls guests{};
  };

  // answers.cpp
  void answer_waiting();
  std::optional<Reply> answer(const Command& command);
  std::optional<Reply> pursue(Errand& errand, const Command& command);
  Reply accept(const Command& command, const store::Ack& ack);
  [[nodiscard]] const store::ReceiptRow* receipt_for(const Command& command) const;
  [[nodiscard]] store::Ack done(std::string fields = {}) const;

  // game.cpp
  void step();
  void record(std::span<const sim::Landing> landings);
  void restage();
  std::optional<store::Batch> take_batch();
  Turn finish_turn();

  // rounds.cpp
  std::vector<sim::Forecast> forecasts(std::optional<std::size_t> only_zone = {},
                                       std::optional<PlayerId> only_owner = {});
  /// Returns how many landings it took.
  std::size_t settle(Errand& errand, std::size_t most);
  Errand::Plan plan_round(std::function<protocol::Result<sim::Scene>()> scene);
  void begin_round(sim::World next, std::string scene, SharedText described);
  void index_zones();

  // player_commands.cpp
  protocol::Result<Player*> player_for(const Command& command,
                                       const std::optional<std::string>& on_behalf_of = {});
  [[nodiscard]] Refusal check_playing(const Command& command) const;
  [[nodiscard]] protocol::Result<std::size_t> find_zone(const std::optional<std::string>& name,
                                                        bool board) const;
  [[nodiscard]] Refusal check_guest_drop(const Command& command, const Player& player,
                                         std::size_t zone, std::uint32_t count);
  Outcome admitted(Player& player, const sim::Admission& admission);
  void notify(const Player& player);
  void announce_profile(Player& player);
  Outcome apply(const Command& command, const protocol::Drop& drop);
  Outcome apply(const Command& command, const protocol::Profile& profile);

  // spawn_commands.cpp
  void evict(std::size_t zone, GuestBalls::Balls balls);
  sim::Admission spawn_in_place_of(const sim::Spawn& request, const Player& player,
                                   GuestBalls::Balls own);
  Outcome apply(const Command& command, const protocol::Spawn& spawn);

  // host_commands.cpp
  protocol::Result<Player*> target(PlayerId id);
  static Outcome once_settled(std::vector<sim::Forecast> settling, const Errand::Finish& finish);
  void clear(std::size_t zone);
  void remove_player(Player& player);
  Outcome issue_relay_token();
  Outcome apply(const Command& command, protocol::Control control);
  Outcome apply(const Command& command, const protocol::SetSpeed& set);
  Outcome apply(const Command& command, const protocol::SetLimits& set);
  Outcome apply(const Command& command, const protocol::SetScene& set);
  Outcome apply(const Command& command, const protocol::Clear& which);
  Outcome apply(const Command& command, const protocol::Rename& rename);
  Outcome apply(const Command& command, const protocol::Kick& kick);

  // raffle_commands.cpp
  [[nodiscard]] bool raffle_unfinished() const;
  [[nodiscard]] bool raffle_has(std::size_t zone) const;
  void flush_raffle(bool ended = false);
  void end_raffle();
  std::shared_ptr<raffle::Raffle> draft_raffle();
  Outcome close_raffle();
  Outcome apply(const Command& command, const protocol::OpenRaffle& open);
  Outcome apply(const Command& command, const protocol::Enter& enter);
  Outcome apply(const Command& command, const protocol::StartRaffle& begin);
  Outcome apply(const Command& command, const protocol::Redraw& redraw);

  GameOptions options_;
  Services services_;
  store::WorldRow state_;
  store::WorldRow stored_;  // as of the last batch
  std::optional<Arena> arena_;
  std::optional<raffle::Raffle> raffle_;
  std::vector<sim::Landing> unreported_;
  std::vector<Zone> zones_;
  Players players_;
  Receipts receipts_;
  RateLimiter new_players_{kNewPlayerRate};
  RateLimiter relayed_players_{kPlayerCommandRate};

  Stage stage_;
  SharedText round_described_;  // these two are made when first needed, or by an errand
  SharedText raffle_described_;
  SharedText raffle_message_;
  double steps_owed_ = 0;
  std::uint64_t turns_since_snapshot_ = 0;
  bool unseen_ = false;  // the world has changed since the last snapshot

  std::deque<Command> waiting_;
  std::optional<Errand> errand_;  // of the first that waits

  // The turn in hand.
  std::size_t errands_begun_ = 0;
  std::size_t settled_ = 0;
  Now now_;
  store::Batch batch_;
  Update update_;
  bool host_spoke_ = false;
};

}  // namespace ballworld::server::game
