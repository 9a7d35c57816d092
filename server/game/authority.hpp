#pragma once

#include <filesystem>
#include <functional>
#include <future>
#include <memory>
#include <optional>
#include <string>

#include "ballworld/sim/world.hpp"
#include "server/game/now.hpp"
#include "server/ports.hpp"

namespace ballworld::server::game {

struct AuthorityOptions {
  std::filesystem::path data;
  std::optional<sim::Scene> scene;  // it starts a round if it differs from the last one given
  std::optional<std::uint64_t> seed;
  std::optional<std::string> host_token;
  std::string url;  // where the pages are, for the host link
  unsigned snapshot_rate = 30;
  sim::Engine engine;
  /// Where the slow part of a command runs. `deferred` keeps it within a turn, for tests in fake
  /// time.
  std::launch errands = std::launch::async;
};

/// A world and its data folder, with no loop or clock of its own. A `Runner` drives it in a
/// server. Destroying it without `stop` and `commit` loses just what a crash would.
class Authority {
 public:
  using Answerer = std::function<protocol::Result<Answer>(const Query&)>;

  /// Opens the folder and recovers the world. Throws `UsageError` if the folder cannot be used.
  /// The first `commit` starts the feed, whatever the state of the disk by then.
  Authority(AuthorityOptions options, Now now);
  ~Authority();

  CommandPort& commands();
  FeedPort& feed();
  /// Answers queries, for one thread.
  [[nodiscard]] Answerer open_desk();
  [[nodiscard]] const std::string& host_link() const;

  /// One turn of the tick loop. `measure` is called at its end, for the timing in its stats.
  void turn(Now now, const std::function<TickStats()>& measure);
  /// Refuses the commands that are left, and saves the world. No turn may follow.
  void stop(Now now);
  /// For the tick's thread alone.
  [[nodiscard]] const sim::World& world() const;

  /// Makes the turns so far durable and releases them, on any one thread. False if it could not.
  bool commit();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace ballworld::server::game
