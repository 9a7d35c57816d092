#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "server/store/rows.hpp"

namespace ballworld::server::store {

class Connection;

/// A player's place in a round.
struct Standing {
  PlayerId id = 0;
  std::string name;
  sim::Color color = 0;
  bool kicked = false;
  std::int64_t score = 0;
  std::uint64_t drops = 0;
};

struct RoundSpan {
  std::uint64_t round = 0;
  std::string scene_name;
  std::int64_t started_ms = 0;
  std::optional<std::int64_t> ended_ms;
  std::uint64_t after_seq = 0;
  std::uint64_t last_seq = 0;
};

/// The results whose `seq` is above `after` and at most `until`.
struct ResultRange {
  std::uint64_t after = 0;
  std::uint64_t until = 0;
  std::uint64_t limit = 0;
  std::optional<PlayerId> player{};
};

/// One thread's view of what is durable. It never waits for the writer, and no call's cost
/// depends on how much is stored. Calls throw `std::runtime_error` if the disk fails.
class Reader {
 public:
  explicit Reader(const std::filesystem::path& database);
  ~Reader();

  Identity identity();
  WorldRow world();
  std::optional<PlayerRow> player(PlayerId id);
  std::optional<PlayerRow> player_by_handle(const std::string& handle);
  ScoreRow score(std::uint64_t round, PlayerId player);
  /// Those whose latest raffle this is, the newest players first.
  std::vector<PlayerRow> entrants(std::uint64_t raffle, std::size_t limit);
  std::vector<PlayerId> players_with_drops_in_play();
  /// Best first. Leaders have landed a ball and are neither kicked nor the host.
  std::vector<Standing> leaders(std::uint64_t round, std::size_t limit);
  std::vector<Standing> standings(std::uint64_t round, std::size_t limit);
  std::vector<ResultRow> results(const ResultRange& range);
  /// Newest first, from round `newest` down.
  std::vector<RoundSpan> rounds(std::uint64_t newest, std::size_t limit);
  std::vector<std::string> raffle_summaries(std::size_t limit);
  std::vector<std::string> raffle_facts(std::uint64_t raffle);

 private:
  std::unique_ptr<Connection> connection_;
};

}  // namespace ballworld::server::store
