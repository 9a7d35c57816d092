#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>

// The constants and number forms of binary snapshots. docs/protocol.md lays out the bytes.
namespace ballworld::protocol::codec {

static_assert(std::endian::native == std::endian::little);

inline constexpr std::uint8_t kFormatVersion = 1;

enum class BlockKind : std::uint8_t { delta, keyframe, velocities };
inline constexpr std::uint8_t kCompressed = 0x80;  // added to a block's kind

// The largest window that zstd decoders accept unless told otherwise.
inline constexpr int kMaxPayloadBits = 27;
inline constexpr std::size_t kMaxPayloadBytes = std::size_t{1} << kMaxPayloadBits;

// Quanta to the unit.
inline constexpr int kPositionScale = 4;
inline constexpr int kRadiusScale = 64;
inline constexpr int kVelocityScale = 256;
inline constexpr std::int32_t kMaxPosition = 1 << 20;  // quanta, either way
inline constexpr std::int32_t kMaxQuanta = (1 << 22) - 1;

/// Rounds to the nearest quantum within `limit`; NaN becomes `-limit`.
inline std::int32_t quantize(float value, int scale, std::int32_t limit = kMaxQuanta) {
  constexpr float kRounder = 12'582'912;  // 1.5 * 2^23: a sum this large has no fraction bits
  const auto bound = static_cast<float>(limit);
  const float scaled = std::min(bound, std::max(-bound, value * static_cast<float>(scale)));
  return std::bit_cast<std::int32_t>(scaled + kRounder) - std::bit_cast<std::int32_t>(kRounder);
}

inline std::int32_t quantize_position(float value) {
  return quantize(value, kPositionScale, kMaxPosition);
}

inline float dequantize(std::int32_t quanta, int scale) {
  return static_cast<float>(quanta) / static_cast<float>(scale);
}

inline std::uint32_t zigzag(std::int32_t value) {
  return static_cast<std::uint32_t>(value) << 1 ^ static_cast<std::uint32_t>(value >> 31);
}

inline std::int32_t unzigzag(std::uint32_t value) {
  return static_cast<std::int32_t>(value >> 1 ^ (0 - (value & 1)));
}

}  // namespace ballworld::protocol::codec
