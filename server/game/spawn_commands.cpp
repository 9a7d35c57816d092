// How guests' spawned balls come, and give way to others.
#include <fmt/format.h>

#include <algorithm>

#include "server/game/game.hpp"
#include "server/game/refusals.hpp"

namespace ballworld::server::game {
namespace {

/// A large ball may need the room of many small ones.
constexpr std::size_t kMaxBallsGivingWay = 500;

}  // namespace

void Game::evict(std::size_t zone, GuestBalls::Balls balls) {
  zones_[zone].guests.forget(balls);
  arena_->remove(zone, std::move(balls));
}

/// The player's `own` balls leave, and others' as far as a full zone needs, unless it is refused.
sim::Admission Game::spawn_in_place_of(const sim::Spawn& request, const Player& player,
                                       GuestBalls::Balls own) {
  sim::Admission admission = arena_->spawn(request);
  if (admission.refusal != sim::Refusal::zone_full) {
    if (admission.refusal == sim::Refusal::none) evict(request.zone, std::move(own));
    return admission;
  }
  const std::size_t at_least = own.size();
  GuestBalls::Balls leaving = zones_[request.zone].guests.giving_way(
      player.row, std::move(own), kMaxBallsGivingWay, world().tick());
  const std::optional<std::size_t> needed = arena_->room_for(request, leaving);
  if (!needed) return admission;
  leaving.resize(std::max(*needed, at_least));
  evict(request.zone, std::move(leaving));
  return arena_->spawn(request);
}

Game::Outcome Game::apply(const Command& command, const protocol::Spawn& spawn) {
  const auto found = player_for(command);
  if (!found) return found.error();
  Player& player = **found;
  const auto zone = find_zone(spawn.zone, false);
  if (!zone) return zone.error();
  if (auto refusal = check_playing(command)) return *refusal;

  GuestBalls& guests = zones_[*zone].guests;
  const std::uint64_t tick = world().tick();
  GuestBalls::Balls own;
  if (!command.host) {
    if (spawn.count > kMaxSpawnCount) return count_over(kMaxSpawnCount);
    const std::size_t held = guests.held_by(player.row) + spawn.count;
    if (held > kMaxSpawnedPerPlayer) {
      own = guests.oldest_of(player.row, held - kMaxSpawnedPerPlayer, tick);
      if (own.empty()) {
        return Error{ErrorCode::ball_limit,
                     fmt::format("a player may have {} balls in a zone; wait a few seconds",
                                 kMaxSpawnedPerPlayer)};
      }
    }
  }

  const sim::Spawn request{.zone = *zone,
                           .x = spawn.x,
                           .y = spawn.y,
                           .vx = spawn.vx,
                           .vy = spawn.vy,
                           .radius = spawn.radius,
                           .color = spawn.color.value_or(player.row.color),
                           .count = spawn.count,
                           .owner = player.row.id};
  const sim::Admission admission = spawn_in_place_of(request, player, std::move(own));
  Outcome outcome = admitted(player, admission);
  if (std::holds_alternative<store::Ack>(outcome) && !command.host) {
    guests.add(player.row, admission.first, admission.count, tick);
  }
  return outcome;
}

}  // namespace ballworld::server::game
