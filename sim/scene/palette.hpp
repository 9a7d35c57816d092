#pragma once

#include <array>

#include "ballworld/sim/scene.hpp"

namespace ballworld::sim {

inline constexpr Color kDropColor = 0xEF4444;

/// Blue, green, orange and purple.
inline constexpr std::array<Color, 4> kPegColors{0x3B82F6, 0x22C55E, 0xF97316, 0xA855F7};

/// Nothing near gold, which marks a meeting.
inline constexpr std::array<Color, 10> kBallColors{0xF43F5E, 0xEC4899, 0xC026D3, 0x8B5CF6,
                                                   0x6366F1, 0x3B82F6, 0x0EA5E9, 0x14B8A6,
                                                   0x22C55E, 0xF2663A};

}  // namespace ballworld::sim
