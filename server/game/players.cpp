#include "server/game/players.hpp"

#include "server/game/limits.hpp"

namespace ballworld::server::game {
namespace {

constexpr std::uint64_t kTurnsInMemory = 60 * kTurnsPerSecond;
static_assert(kTurnsInMemory > kMaxUncommittedTurns, "only the durable may be forgotten");

/// Addresses are odd hashes, so no address has this key.
std::uint64_t cohort_of(const Player& player, std::uint64_t address) {
  return address + (2 * (player.row.joined / kTurnsPerSecond)) + 1;
}

}  // namespace

Players::Players(store::Reader& reader, const store::WorldRow& world)
    : reader_(reader), world_(world) {
  for (const PlayerId id : reader_.players_with_drops_in_play()) find(id);
}

Player& Players::refresh(Player& player) const {
  player.last_used = world_.clock;
  if (player.score.round != world_.round) {
    player.score = {.round = world_.round, .player = player.row.id};
  }
  return player;
}

Player& Players::keep(Player player) {
  const PlayerId id = player.row.id;
  if (player.row.handle) handles_[*player.row.handle] = id;
  return refresh(players_.emplace(id, std::move(player)).first->second);
}

Player* Players::load(std::optional<store::PlayerRow> row) {
  if (!row) return nullptr;
  const store::ScoreRow score = reader_.score(world_.round, row->id);
  return &keep({.row = std::move(*row), .score = score, .stored = true});
}

Player* Players::find(PlayerId id) {
  const auto found = players_.find(id);
  return found == players_.end() ? load(reader_.player(id)) : &refresh(found->second);
}

Player* Players::find_by_handle(const std::string& handle) {
  const auto found = handles_.find(handle);
  return found == handles_.end() ? load(reader_.player_by_handle(handle)) : find(found->second);
}

Player& Players::add(const Pass& pass, std::optional<std::string> handle) {
  Player player{row_of(pass)};
  player.row.handle = std::move(handle);
  player.row.joined = world_.clock;
  return keep(std::move(player));
}

void Players::mark(Player& player, bool& changed) {
  if (!player.row_changed && !player.score_changed) changed_.push_back(&player);
  changed = true;
}

void Players::save(Player& player) {
  player.stored = true;
  mark(player, player.row_changed);
}

void Players::count_drops(Player& player, std::uint32_t count, std::uint64_t address) {
  if (player.drops_in_play() == 0) player.address = address;
  if (player.address != 0) {
    for (const auto key : {player.address, cohort_of(player, player.address)})
      in_play_[key] += count;
  }
  player.score.drops += count;
  mark(player, player.score_changed);
}

Player& Players::count_landing(PlayerId id, std::int32_t points) {
  Player& player = refresh(players_.at(id));
  if (player.address != 0) {
    for (const auto key : {player.address, cohort_of(player, player.address)}) {
      if (--in_play_[key] == 0) in_play_.erase(key);
    }
  }
  ++player.score.landed;
  player.score.score += points;
  mark(player, player.score_changed);
  return player;
}

NearbyDrops Players::drops_near(const Player& player, std::uint64_t address) const {
  const auto drops_of = [&](std::uint64_t key) {
    const auto found = in_play_.find(key);
    return found == in_play_.end() ? 0 : found->second;
  };
  return {drops_of(address), drops_of(cohort_of(player, address))};
}

void Players::flush(store::Batch& batch) {
  for (Player* player : changed_) {
    if (std::exchange(player->row_changed, false)) batch.players.push_back(player->row);
    if (std::exchange(player->score_changed, false)) batch.scores.push_back(player->score);
  }
  changed_.clear();
}

void Players::next_turn() {
  if (world_.clock % kTurnsInMemory != 0) return;
  std::erase_if(players_, [&](const auto& entry) {
    const Player& player = entry.second;
    if (player.drops_in_play() > 0 || player.last_used + kTurnsInMemory > world_.clock)
      return false;
    if (player.row.handle) handles_.erase(*player.row.handle);
    return true;
  });
}

}  // namespace ballworld::server::game
