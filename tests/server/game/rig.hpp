#pragma once

#include <SQLiteCpp/Database.h>

#include <filesystem>
#include <map>
#include <memory>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "server/game/authority.hpp"

namespace ballworld::server::game {

using Json = nlohmann::json;

/// An authority on a real data folder, in fake time, with all that its feed has said.
class Rig {
 public:
  static constexpr const char* kHost = "the-host-token";
  static constexpr const char* kVenue = "192.0.2.1";

  /// `scene` is a built-in name or a scene's text. Without one, nothing starts until `start`.
  explicit Rig(const std::string& scene = {}, std::uint64_t seed = 1);
  ~Rig();

  void start(const std::string& scene = {});
  /// Loses all that is not committed.
  void crash() { close(); }
  void stop();

  /// One turn, not committed. `mark` comes back as the update's `stats.skipped_ticks`.
  void turn(std::uint64_t mark = 0);
  /// Turns, each committed.
  void run(int turns = 1);
  void run_until_landed();

  /// Returns the ticket that the reply will have in `replies`.
  std::uint64_t send(const std::string& token, const Json& command,
                     const std::string& address = kVenue);
  /// Sends, and runs until the reply is there.
  Json command(const std::string& token, const Json& command, const std::string& address = kVenue);
  /// The reply's error code, or "ack".
  std::string outcome(const std::string& token, const Json& command);

  protocol::Result<Answer> ask(const Query& query) { return desk_(query); }
  Json get(QueryKind kind, std::map<std::string, std::string> parameters = {});
  Greeting hello(Json fields = Json::object());
  std::string join() { return hello().token; }
  /// Every stored result, in order.
  Json results();

  [[nodiscard]] std::size_t drops_in_play() const;
  /// Another connection, as an operator's tool would make.
  [[nodiscard]] SQLite::Database open_database() const;

  std::launch errands = std::launch::deferred;  // from the next `start`
  std::filesystem::path folder;
  std::unique_ptr<Authority> authority;
  std::map<std::uint64_t, Json> replies;
  std::vector<Json> events;
  UpdatePtr latest;
  std::vector<protocol::FramePtr> shown;  // the latest snapshot
  std::function<void(const Update&)> on_update;

 private:
  void close();
  void hear(const UpdatePtr& update);

  std::uint64_t seed_;
  Now now_{.seconds = 1'000, .unix_ms = 1'800'000'000'000};
  std::uint64_t tickets_ = 0;
  Authority::Answerer desk_;
};

inline std::string outcome_of(const Json& reply) {
  return reply.value("code", "ack");
}

}  // namespace ballworld::server::game
