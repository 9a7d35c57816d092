#include <fmt/format.h>

#include <algorithm>

#include "protocol/text.hpp"
#include "server/game/game.hpp"
#include "server/game/messages.hpp"

namespace ballworld::server::game {

/// The player that a command acts for, if they may play.
protocol::Result<Player*> Game::player_for(const Command& command,
                                           const std::optional<std::string>& on_behalf_of) {
  const Pass& sender = command.sender;
  if (sender.relay && sender.card.id < state_.settings.relay_cutoff)
    return std::unexpected(relay_revoked());
  if (sender.relay && !on_behalf_of) {
    return std::unexpected(
        Error{ErrorCode::not_allowed, "a relay token can only drop and enter, `for` someone"});
  }
  if (!sender.relay && on_behalf_of) {
    return std::unexpected(Error{ErrorCode::unauthorized, "for: this needs a relay token", "for"});
  }

  std::optional<std::string> handle;
  if (on_behalf_of) handle = protocol::fold_name(*on_behalf_of);
  Player* player = nullptr;
  try {
    player = players_.find(sender.card.id);
    if (handle && player != nullptr && player->row.kicked) return std::unexpected(kicked());
    if (handle) player = players_.find_by_handle(*handle);
  } catch (const std::runtime_error& error) {
    return std::unexpected(unreadable(error));
  }

  if (!command.host) {
    if (player != nullptr && player->row.kicked) return std::unexpected(kicked());
    const PlayerId cutoff = state_.settings.join_cutoff;
    const PlayerId id = player != nullptr ? player->row.id : sender.card.id;
    if (cutoff != 0 && (id >= cutoff || id == kAnonymousPlayer || (handle && player == nullptr))) {
      return std::unexpected(joining_closed());
    }
    if (player == nullptr && !handle && !new_players_.take(command.address, now_.seconds)) {
      return std::unexpected(
          Error{ErrorCode::rate_limited, "too many new players from this address; try again"});
    }
  }

  if (handle) {
    if (player == nullptr) {
      const auto id = services_.ids.take();
      if (!id) return std::unexpected(id.error());
      Pass pass = default_pass(*id);
      pass.card.name = *on_behalf_of;
      player = &players_.add(pass, std::move(handle));
    }
    if (!relayed_players_.take(player->row.id, now_.seconds)) return std::unexpected(too_fast());
    return player;
  }
  if (player == nullptr) player = &players_.add(sender);
  if (adopt(player->row, sender) && player->stored) announce_profile(*player);
  if (command.host && !std::exchange(player->row.host, true)) players_.save(*player);
  return player;
}

Game::Refusal Game::check_playing(const Command& command) const {
  if (command.host) return std::nullopt;
  if (state_.settings.locked) return Error{ErrorCode::locked, "the host has locked the world"};
  if (state_.settings.paused) return Error{ErrorCode::paused, "the host has paused the world"};
  return std::nullopt;
}

/// The zone of that name, or else the first board, or the first zone that is not one.
protocol::Result<std::size_t> Game::find_zone(const std::optional<std::string>& name,
                                              bool board) const {
  const auto& zones = world().scene().zones;
  const auto found = name ? std::ranges::find(zones, *name, &sim::ZoneSpec::name)
                          : std::ranges::find(zones, board, sim::takes_drops);
  if (found != zones.end()) return static_cast<std::size_t>(found - zones.begin());
  if (name) return std::unexpected(no_such_zone());
  return std::unexpected(
      Error{ErrorCode::not_allowed,
            board ? "this scene has no board" : "this scene has no zone that takes spawns"});
}

Game::Refusal Game::check_guest_drop(const Command& command, const Player& player, std::size_t zone,
                                     std::uint32_t count) {
  const store::Settings& settings = state_.settings;
  if (count > settings.drop_count) return count_over(settings.drop_count);
  if (settings.drops_per_player != 0 && player.score.drops + count > settings.drops_per_player) {
    return Error{ErrorCode::drop_limit,
                 fmt::format("each player has {} drops in this round", settings.drops_per_player)};
  }
  const std::uint32_t in_play = std::max(kMaxDropsInPlayPerPlayer, settings.drop_count);
  if (player.drops_in_play() + count > in_play) {
    return Error{ErrorCode::ball_limit,
                 fmt::format("a player may have {} drops in play; wait for some to land", in_play)};
  }
  if (!zones_[zone].gate.admits(player, count, world().drops_in_play(zone),
                                players_.drops_near(player, command.address), state_.clock)) {
    return Error{ErrorCode::zone_full, "the board is crowded; wait for some balls to land"};
  }
  return std::nullopt;
}

Game::Outcome Game::admitted(Player& player, const sim::Admission& admission) {
  switch (admission.refusal) {
    case sim::Refusal::wrong_zone:
      return Error{ErrorCode::not_allowed, admission.reason};
    case sim::Refusal::out_of_range:
      return Error{ErrorCode::bad_request, admission.reason};
    case sim::Refusal::zone_full:
      return Error{ErrorCode::zone_full, admission.reason};
    case sim::Refusal::none:
      break;
  }
  if (!player.stored) players_.save(player);
  const bool paused = state_.settings.paused;
  update_.must_show |= paused;
  return store::Ack{world().tick() + (paused ? 0 : 1), admission.first, admission.count};
}

void Game::announce_profile(Player& player) {
  if (raffle_) raffle_->amend({player.row.id, player.row.name, player.row.color});
  players_.save(player);
  notify(player);
}

/// Tells a player's connections how the player stands. The gateway puts in each one's own role.
void Game::notify(const Player& player) {
  const store::PlayerRow& row = player.row;
  if (row.handle || row.id < kFirstGuest) return;
  update_.notices.push_back(
      {row.id, R"({"type":"player","player":)" + player_json(row, player.score, "guest") + '}'});
}

Game::Outcome Game::apply(const Command& command, const protocol::Drop& drop) {
  const auto found = player_for(command, drop.on_behalf_of);
  if (!found) return found.error();
  Player& player = **found;
  const auto zone = find_zone(drop.zone, true);
  if (!zone) return zone.error();
  if (raffle_has(*zone)) return raffle_running();
  if (auto refusal = check_playing(command)) return *refusal;
  if (!command.host) {
    if (auto refusal = check_guest_drop(command, player, *zone, drop.count)) return *refusal;
  }
  Outcome outcome =
      admitted(player, arena_->drop({*zone, drop.x, drop.count, player.row.id, player.row.color}));
  if (std::holds_alternative<store::Ack>(outcome)) {
    players_.count_drops(player, drop.count, command.address);
  }
  return outcome;
}

Game::Outcome Game::apply(const Command& command, const protocol::Profile& profile) {
  if (command.sender.card.id < kFirstGuest) return needs_own_token();
  const auto found = player_for(command);
  if (!found) return found.error();
  Player& player = **found;
  store::PlayerRow& row = player.row;
  if (profile.name && *profile.name != row.name && row.renamed && !command.host) {
    return Error{ErrorCode::not_allowed, "name: the host has chosen your name", "name"};
  }
  row.name = profile.name.value_or(row.name);
  row.color = profile.color.value_or(row.color);
  ++row.revision;
  announce_profile(player);
  return done(fmt::format(R"(,"token":"{}")", services_.tokens.sign(pass_of(row))));
}

}  // namespace ballworld::server::game
