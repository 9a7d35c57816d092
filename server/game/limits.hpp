#pragma once

#include <cstddef>
#include <cstdint>

#include "ballworld/sim/scene.hpp"

// The game's bounds. docs/limits.md says what happens at each.
namespace ballworld::server::game {

/// A turn of the tick loop steps the world, unless it is paused or slowed.
inline constexpr std::uint64_t kTurnsPerSecond = sim::kTicksPerSecond;

struct Rate {
  double per_second = 0;
  double burst = 0;
};

inline constexpr Rate kPlayerCommandRate{.per_second = 20, .burst = 100};
inline constexpr Rate kRelayCommandRate{.per_second = 1'000, .burst = 5'000};
/// For each address, counted at a player's first command. Watching is free.
inline constexpr Rate kNewPlayerRate{.per_second = 50, .burst = 5'000};

inline constexpr std::size_t kMaxQueuedCommands = 16'384;
inline constexpr std::size_t kMaxQueuedPerAddress = kMaxQueuedCommands / 4;
inline constexpr std::size_t kMaxCommandsPerTurn = 500;
inline constexpr std::size_t kMaxErrandsPerTurn = 4;
/// Results that take about half a turn to store and send.
inline constexpr std::size_t kMaxSettledPerTurn = 1'500;

inline constexpr std::uint64_t kIdWindowSeconds = 120;
inline constexpr std::uint32_t kMaxDropsInPlayPerPlayer = 200;
inline constexpr std::uint32_t kMaxSpawnedPerPlayer = 200;
inline constexpr std::uint32_t kMaxSpawnCount = 100;

/// How far the tick runs ahead of the store before it holds.
inline constexpr std::size_t kMaxUncommittedTurns = kTurnsPerSecond;
inline constexpr std::uint64_t kMaxCatchUpTurns = 15;

/// Lists and totals that change all the time are sent this often.
inline constexpr std::uint64_t kTurnsPerTotals = kTurnsPerSecond / 4;

}  // namespace ballworld::server::game
