#include <fmt/format.h>

#include "protocol/scene_json.hpp"
#include "server/game/game.hpp"
#include "server/game/messages.hpp"
#include "server/game/presences.hpp"
#include "server/scenes/built_in.hpp"

namespace ballworld::server::game {

using protocol::Control;

Game::Outcome Game::apply(const Command& /*command*/, Control control) {
  store::Settings& settings = state_.settings;
  switch (control) {
    case Control::step:
      step();
      [[fallthrough]];
    case Control::pause:
      settings.paused = true;
      update_.must_show |= unseen_;
      break;
    case Control::resume:
      settings.paused = false;
      break;
    case Control::lock:
    case Control::unlock:
      settings.locked = control == Control::lock;
      break;
    case Control::close_joining:
      if (settings.join_cutoff == 0) settings.join_cutoff = services_.ids.next();
      break;
    case Control::open_joining:
      settings.join_cutoff = 0;
      break;
    case Control::new_round:
      if (raffle_ && raffle_->board() != nullptr) return raffle_running();
      return plan_round([scene = stage_.scene] { return *scene; });
    case Control::close_raffle:
      return close_raffle();
    case Control::end_raffle:
      if (!raffle_) return no_raffle();
      end_raffle();
      break;
    case Control::issue_relay_token:
      return issue_relay_token();
    case Control::revoke_relay_tokens:
      settings.relay_cutoff = services_.ids.next();
      break;
  }
  return done();
}

Game::Outcome Game::issue_relay_token() {
  const auto id = services_.ids.take();
  if (!id) return id.error();
  Pass pass = default_pass(*id);
  pass.card.name = "Relay";
  pass.relay = true;
  return done(fmt::format(R"(,"token":"{}")", services_.tokens.sign(pass)));
}

Game::Outcome Game::apply(const Command& /*command*/, const protocol::SetSpeed& set) {
  state_.settings.speed = set.speed;
  return done();
}

Game::Outcome Game::apply(const Command& /*command*/, const protocol::SetLimits& set) {
  store::Settings& settings = state_.settings;
  settings.drops_per_player = set.drops_per_player.value_or(settings.drops_per_player);
  settings.drop_count = set.drop_count.value_or(settings.drop_count);
  return done();
}

Game::Outcome Game::apply(const Command& /*command*/, const protocol::SetScene& set) {
  if (raffle_unfinished()) return raffle_running();
  return plan_round([set] {
    return set.built_in ? built_in_scene(*set.built_in) : protocol::parse_scene(set.text.value());
  });
}

Game::Outcome Game::once_settled(std::vector<sim::Forecast> settling,
                                 const Errand::Finish& finish) {
  if (settling.empty()) return finish();
  return Errand::Plan{[held = std::move(settling)] mutable { return std::move(held); },
                      [finish] { return finish; }};
}

/// Settle it first.
void Game::clear(std::size_t zone) {
  arena_->edit().clear(zone);
  zones_[zone].guests = {};
  update_.must_show = true;
}

Game::Outcome Game::apply(const Command& /*command*/, const protocol::Clear& which) {
  std::optional<std::size_t> only;
  if (which.zone) {
    const auto zone = find_zone(which.zone, true);
    if (!zone) return zone.error();
    only = *zone;
  }
  const std::size_t first = only.value_or(0);
  const std::size_t end = only ? first + 1 : zones_.size();
  for (std::size_t zone = first; zone < end; ++zone) {
    if (raffle_has(zone)) return raffle_running();
  }
  return once_settled(forecasts(only), [this, first, end] {
    for (std::size_t zone = first; zone < end; ++zone) clear(zone);
    return done();
  });
}

/// The player that the host names, who may so far have only watched.
protocol::Result<Player*> Game::target(PlayerId id) {
  if (id == kAnonymousPlayer || id == kHostPlayer) {
    return std::unexpected(
        Error{ErrorCode::not_allowed, "player: this one is shared, and stays as it is", "player"});
  }
  try {
    if (Player* player = players_.find(id)) return player;
  } catch (const std::runtime_error& error) {
    return std::unexpected(unreadable(error));
  }
  if (id < kFirstGuest || id >= services_.ids.next()) {
    return std::unexpected(
        Error{ErrorCode::not_found, "player: there is no such player", "player"});
  }
  return &players_.add({services_.presences.find(id).value_or(default_pass(id).card)});
}

Game::Outcome Game::apply(const Command& /*command*/, const protocol::Rename& rename) {
  const auto found = target(rename.player);
  if (!found) return found.error();
  Player& player = **found;
  player.row.name = rename.name;
  player.row.renamed = true;
  announce_profile(player);
  return done();
}

Game::Outcome Game::apply(const Command& /*command*/, const protocol::Kick& kick) {
  const auto found = target(kick.player);
  if (!found) return found.error();
  return once_settled(forecasts({}, kick.player), [this, player = *found] {
    remove_player(*player);
    return done();
  });
}

void Game::remove_player(Player& player) {
  for (std::size_t zone = 0; zone < zones_.size(); ++zone) {
    evict(zone, zones_[zone].guests.all_of(player.row));
  }
  update_.must_show = true;
  if (raffle_) raffle_->withdraw(player.row.id);
  player.row.kicked = true;
  players_.save(player);
  update_.notices.push_back({player.row.id, protocol::error_message(kicked()), true});
}

}  // namespace ballworld::server::game
