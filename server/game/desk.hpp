#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <string>

#include "server/game/feed.hpp"
#include "server/game/player_ids.hpp"
#include "server/game/presences.hpp"
#include "server/game/tokens.hpp"
#include "server/store/reader.hpp"

namespace ballworld::server::game {

/// Answers queries from what is durable, without the tick. Each thread has a desk of its own.
/// Players are in desk_players.cpp, and the record of results and raffles in desk_records.cpp.
class Desk {
 public:
  Desk(const std::filesystem::path& database, const Tokens& tokens, PlayerIds& ids,
       Presences& presences, const Feed& feed)
      : reader_(database), tokens_(tokens), ids_(ids), presences_(presences), feed_(feed) {}

  protocol::Result<Answer> answer(const Query& query);

 private:
  using Answered = protocol::Result<Answer>;

  /// A parameter that is a whole number, if it is given. Throws an `Error` for anything else.
  static std::optional<std::uint64_t> number(const Query& query, const std::string& name);

  Answered route(const Query& query, const View& view);
  Answered state(const View& view);
  Answered odds(const Query& query, const View& view);

  Answered greet(const protocol::Hello& hello, const View& view);
  Answered new_player(const Query& query, const View& view);
  Answered players(const View& view);

  store::ResultRange range_of(const Query& query, std::uint64_t limit, const View& view);
  Answered events(const Query& query);
  Answered results(const Query& query, const View& view);
  Answered results_csv(const Query& query, const View& view);
  Answered rounds(const View& view);
  Answered raffle(const Query& query);

  store::Reader reader_;
  const Tokens& tokens_;
  PlayerIds& ids_;
  Presences& presences_;
  const Feed& feed_;

  std::shared_ptr<const sim::Scene> odds_scene_;
  std::map<std::pair<std::size_t, std::optional<float>>, std::string> odds_;
};

}  // namespace ballworld::server::game
