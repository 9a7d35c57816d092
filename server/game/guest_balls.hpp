#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <vector>

#include "server/store/rows.hpp"

namespace ballworld::server::game {

/// The balls that guests have spawned in one zone, and which of them must give way. Each `take`
/// forgets the balls that it returns, for the caller to remove from the world.
class GuestBalls {
 public:
  using Balls = std::vector<sim::BallId>;

  void add(const store::PlayerRow& owner, sim::BallId first, std::uint32_t count,
           std::uint64_t tick);
  [[nodiscard]] std::size_t held_by(const store::PlayerRow& owner) const;

  /// `count` of the owner's oldest, or none if fewer have had their time.
  Balls take_own(const store::PlayerRow& owner, std::size_t count, std::uint64_t tick);
  /// Up to `count` for a full zone: those that have had their time, and then, for a player who
  /// holds few, those of the latest players to join after them.
  Balls take_for(const store::PlayerRow& player, std::size_t count, std::uint64_t tick);
  Balls take_expired(std::uint64_t tick);
  Balls take_all(const store::PlayerRow& owner);

 private:
  using Seniority = std::pair<std::uint64_t, store::PlayerId>;
  struct Ball {
    Seniority owner;
    std::uint64_t tick = 0;
  };

  [[nodiscard]] bool oldest_is(std::uint64_t age, std::uint64_t tick) const;
  sim::BallId take_oldest(Seniority owner);

  std::map<sim::BallId, Ball> balls_;
  std::map<Seniority, std::deque<sim::BallId>> owners_;
};

}  // namespace ballworld::server::game
