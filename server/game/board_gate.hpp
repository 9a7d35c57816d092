#pragma once

#include <algorithm>
#include <cstdint>

#include "ballworld/sim/scene.hpp"
#include "server/game/players.hpp"

namespace ballworld::server::game {

/// Keeps the last of a board's room from a flooder. As the board fills, it first turns away those
/// who have many drops in play, then those who began to play after the rush did, and at last
/// all from the addresses that fill it. Within such an address, players made in bulk share one
/// allowance, so to shut out a neighbour takes many minutes of making them one by one.
class BoardGate {
 public:
  explicit BoardGate(const sim::ZoneSpec& zone) {
    const bool galton = zone.rule == sim::Rule::galton;
    const std::uint64_t room =
        galton ? zone.max_balls : std::min<std::uint64_t>(zone.max_balls, sim::kMaxWaitingDrops);
    if (room < kLeastSharedRoom) return;
    // Drops queue at a Plinko mouth, so there a flood also delays everyone long before it is full.
    busy_ = room * (galton ? 6 : 3) / 10;
    crowded_ = room * 8 / 10;
    nearly_full_ = room * 95 / 100;
    last_places_ = room * 99 / 100;
  }

  /// `load` is the board's drops in play.
  bool admits(const Player& player, std::uint32_t count, std::uint64_t load, NearbyDrops nearby,
              std::uint64_t clock) {
    if (load < busy_ / 2) busy_since_ = kNever;
    if (load < busy_) return true;
    busy_since_ = std::min(busy_since_, clock);
    const std::uint64_t share = player.drops_in_play() + count;
    if (load < crowded_) return share <= kShareWhenBusy;
    const bool regular = player.row.joined < busy_since_ && load < nearly_full_;
    const bool light_cohort = nearby.cohort + count <= kShareWhenCrowded && load < last_places_;
    const bool light_address = nearby.address < load / kLightAddressPart;
    return share <= kShareWhenCrowded && (regular || light_cohort || light_address);
  }

 private:
  static constexpr std::uint64_t kNever = UINT64_MAX;
  static constexpr std::uint64_t kLeastSharedRoom = 1'000;
  static constexpr std::uint64_t kShareWhenBusy = 10;
  static constexpr std::uint64_t kShareWhenCrowded = 3;
  static constexpr std::uint64_t kLightAddressPart = 10;

  std::uint64_t busy_ = kNever;
  std::uint64_t crowded_ = kNever;
  std::uint64_t nearly_full_ = kNever;
  std::uint64_t last_places_ = kNever;
  std::uint64_t busy_since_ = kNever;
};

}  // namespace ballworld::server::game
