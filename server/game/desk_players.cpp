#include <fmt/format.h>

#include "server/game/desk.hpp"
#include "server/game/messages.hpp"
#include "server/game/refusals.hpp"

namespace ballworld::server::game {
namespace {

/// Each of those connected, those who have played, and those in the raffle.
constexpr std::size_t kMaxListedPlayers = 1'000;

}  // namespace

/// It stores nothing: a new name travels in the token, and reaches the tick with the next command.
Desk::Answered Desk::greet(const protocol::Hello& hello, const View& view) {
  if (hello.host_token && !tokens_.is_host(*hello.host_token)) {
    return std::unexpected(
        Error{ErrorCode::unauthorized, "host_token: not this world's", "host_token"});
  }
  // A browser may hold the token of a world that was here before, and then starts afresh.
  auto pass = hello.token ? tokens_.read(*hello.token) : std::nullopt;
  if (pass && pass->card.id == kHostPlayer) {
    return std::unexpected(
        Error{ErrorCode::bad_request, "token: give the host's token as host_token", "token"});
  }
  const bool host = hello.host_token.has_value();
  const bool known = pass.has_value();
  if (!known) {
    const auto id = ids_.take();
    if (!id) return std::unexpected(id.error());
    pass = default_pass(*id);
    if (host) pass->card.name = default_pass(kHostPlayer).card.name;
  }
  if (pass->relay && pass->card.id < view.settings.relay_cutoff)
    return std::unexpected(relay_revoked());

  const PlayerId id = pass->card.id;
  auto stored = known ? reader_.player(id) : std::nullopt;
  const store::ScoreRow score =
      stored ? reader_.score(view.round, id) : store::ScoreRow{.round = view.round};
  store::PlayerRow row = std::move(stored).value_or(row_of(*pass));
  if (row.kicked && !host) return std::unexpected(kicked());
  adopt(row, *pass);

  const PlayerCard card{id, row.renamed ? row.name : hello.profile.name.value_or(row.name),
                        hello.profile.color.value_or(row.color)};
  if (card.name != row.name || card.color != row.color) adopt(row, {card, row.revision + 1});
  const char* role = host ? "host" : pass->relay ? "relay" : "guest";
  return Answer{.greeting = Greeting{.card = card,
                                     .role = role,
                                     .player = player_json(row, score, role),
                                     .token = tokens_.sign({card, row.revision, pass->relay})}};
}

Desk::Answered Desk::new_player(const Query& query, const View& view) {
  const auto profile = protocol::parse_profile(query.body);
  if (!profile) return std::unexpected(profile.error());
  if (view.settings.join_cutoff != 0) return std::unexpected(joining_closed());
  const Answered greeted = greet({.profile = *profile}, view);
  if (!greeted) return std::unexpected(greeted.error());
  return Answer{fmt::format(R"({{"player":{},"token":"{}"}})", greeted->greeting->player,
                            greeted->greeting->token)};
}

Desk::Answered Desk::players(const View& view) {
  std::map<PlayerId, PlayerCard> present;
  for (PlayerCard& card : presences_.players(kMaxListedPlayers)) {
    present.emplace(card.id, std::move(card));
  }
  std::vector<store::Standing> listed = reader_.standings(view.round, kMaxListedPlayers);
  std::map<PlayerId, PlayerCard> unlisted = present;
  // An entrant's name stays on the screen after their phone has gone to sleep.
  if (const store::WorldRow world = reader_.world(); !world.raffle_ended) {
    for (store::PlayerRow& row : reader_.entrants(world.raffle, kMaxListedPlayers)) {
      unlisted.emplace(row.id, PlayerCard{row.id, std::move(row.name), row.color});
    }
  }
  for (const store::Standing& standing : listed) unlisted.erase(standing.id);
  for (const auto& [id, card] : unlisted) {
    const store::PlayerRow row = reader_.player(id).value_or(store::PlayerRow{});
    const store::ScoreRow score = reader_.score(view.round, id);
    listed.push_back(
        {id, row.renamed ? row.name : card.name, card.color, row.kicked, score.score, score.drops});
  }
  return Answer{R"({"players":)" +
                json_list(listed,
                          [&](const store::Standing& standing) {
                            return standing_json(
                                standing,
                                fmt::format(R"(,"present":{},"kicked":{})",
                                            present.contains(standing.id), standing.kicked));
                          }) +
                '}'};
}

}  // namespace ballworld::server::game
