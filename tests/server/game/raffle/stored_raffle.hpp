#pragma once

#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "server/game/raffle/raffle.hpp"

namespace ballworld::server::raffle {

inline constexpr sim::BallId kReservedBall = 500;

inline std::string numbered_names(std::size_t count) {
  std::string names;
  for (std::size_t i = 0; i < count; ++i) names += "Player " + std::to_string(i) + "\n";
  return names;
}

inline Opening opening_with(unsigned seed) {
  Opening opening{.id = 7, .zone = "plinko", .time = "2027-01-01T00:00:00Z"};
  opening.secrets.signing = {7};
  opening.secrets.seed = {static_cast<std::uint8_t>(seed), static_cast<std::uint8_t>(seed >> 8U)};
  return opening;
}

/// A raffle with the facts that a store would hold.
struct StoredRaffle {
  explicit StoredRaffle(const protocol::OpenRaffle& command, unsigned seed = 1)
      : raffle(Raffle::open(opening_with(seed), command).value()) {}

  const std::vector<std::string>& store() {
    if (const auto changes = raffle.take_changes()) {
      EXPECT_EQ(changes->first_index, facts.size());
      facts.insert(facts.end(), changes->facts.begin(), changes->facts.end());
      if (changes->fall) fall = changes->fall;
    }
    return facts;
  }
  void restart() { raffle = Raffle::restore(store(), fall); }
  void start(std::uint32_t countdown = 0) {
    EXPECT_FALSE(raffle.start({countdown}, kReservedBall));
  }
  int finish() {
    if (raffle.phase() < Phase::countdown) start();
    int ticks = 0;
    for (; raffle.board() != nullptr; ++ticks) raffle.advance();
    return ticks;
  }
  nlohmann::json shown() { return nlohmann::json::parse(*raffle.message())["raffle"]; }
  nlohmann::json record() { return nlohmann::json::parse(record_file(store())); }

  Raffle raffle;
  std::vector<std::string> facts;
  std::optional<sim::Checkpoint> fall;
};

}  // namespace ballworld::server::raffle
