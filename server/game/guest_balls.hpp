#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <vector>

#include "server/store/rows.hpp"

namespace ballworld::server::game {

/// The balls that guests have spawned in one zone, and which of them must give way.
class GuestBalls {
 public:
  using Balls = std::vector<sim::BallId>;

  void add(const store::PlayerRow& owner, sim::BallId first, std::uint32_t count,
           std::uint64_t tick);
  [[nodiscard]] std::size_t held_by(const store::PlayerRow& owner) const;

  /// `count` of the owner's oldest, or none if fewer have had their time.
  [[nodiscard]] Balls oldest_of(const store::PlayerRow& owner, std::size_t count,
                                std::uint64_t tick) const;
  /// Up to `most` that may give way in a full zone, in turn: `own` from `oldest_of`, those that
  /// have had their time, and for a player who holds few, those of the latest to join after them.
  [[nodiscard]] Balls giving_way(const store::PlayerRow& player, Balls own, std::size_t most,
                                 std::uint64_t tick) const;
  [[nodiscard]] Balls expired(std::uint64_t tick) const;
  [[nodiscard]] Balls all_of(const store::PlayerRow& owner) const;
  /// Takes the start of one of those lists.
  void forget(const Balls& balls);

 private:
  using Seniority = std::pair<std::uint64_t, store::PlayerId>;
  struct Ball {
    Seniority owner;
    std::uint64_t tick = 0;
  };

  std::map<sim::BallId, Ball> balls_;
  std::map<Seniority, std::deque<sim::BallId>> owners_;
};

}  // namespace ballworld::server::game
