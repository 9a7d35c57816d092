#pragma once

#include <cstdint>
#include <string>
#include <unordered_map>
#include <vector>

#include "server/game/tokens.hpp"
#include "server/store/reader.hpp"

namespace ballworld::server::game {

struct Player {
  store::PlayerRow row;
  store::ScoreRow score;
  bool stored = false;  // false until a command of theirs is accepted
  bool row_changed = false;
  bool score_changed = false;
  std::uint64_t last_used = 0;  // by the game's clock
  std::uint64_t address = 0;    // that their drops in play count against, if any

  [[nodiscard]] std::uint64_t drops_in_play() const { return score.drops - score.landed; }
};

/// The drops in play of those who may be one client under many names.
struct NearbyDrops {
  std::uint64_t address = 0;
  std::uint64_t cohort = 0;  // of those at the address who began to play in the same second
};

/// The players that the tick has needed lately. The rest stay in the store, so neither memory
/// nor start-up grows with their number. References last until `next_turn`.
class Players {
 public:
  /// `world` must outlive this object, which follows its round and clock.
  Players(store::Reader& reader, const store::WorldRow& world);

  /// These two throw `std::runtime_error` if the store cannot be read.
  Player* find(PlayerId id);
  Player* find_by_handle(const std::string& handle);
  Player& add(const Pass& pass, std::optional<std::string> handle = {});

  /// Has the row stored with this turn.
  void save(Player& player);
  void count_drops(Player& player, std::uint32_t count, std::uint64_t address);
  /// It never reads the store, since those with drops in play stay in memory.
  Player& count_landing(PlayerId id, std::int32_t points);
  [[nodiscard]] NearbyDrops drops_near(const Player& player, std::uint64_t address) const;

  /// Moves what has changed into `batch`. Call it before the round changes too.
  void flush(store::Batch& batch);
  void next_turn();

 private:
  Player& keep(Player player);
  Player& refresh(Player& player) const;
  Player* load(std::optional<store::PlayerRow> row);
  void mark(Player& player, bool& changed);

  store::Reader& reader_;
  const store::WorldRow& world_;
  std::unordered_map<PlayerId, Player> players_;
  std::unordered_map<std::string, PlayerId> handles_;
  std::unordered_map<std::uint64_t, std::uint64_t> in_play_;  // by address, and by cohort
  std::vector<Player*> changed_;
};

}  // namespace ballworld::server::game
