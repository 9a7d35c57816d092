#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "protocol/codec/motion.hpp"

namespace ballworld::protocol::codec {

// A miss is a class, which zstd compresses, and low bits, which nothing could. The two classes of
// a ball share a byte, since a collision shows on both axes.
inline constexpr std::array<std::uint32_t, 16> kClassBits{0, 0, 0, 2,  3,  4,  5,  6,
                                                          7, 8, 9, 10, 11, 12, 13, 24};
inline constexpr auto kClassBase = [] {
  std::array<std::uint32_t, 16> base{};
  for (std::size_t i = 1; i < base.size(); ++i) base[i] = base[i - 1] + (1U << kClassBits[i - 1]);
  return base;
}();
inline constexpr std::size_t kMaxLowBytesPerBall = 6;

/// Moves `tracks` on, and writes each ball's byte of `classes` and its low bits. Returns the end of
/// those, beyond which it may have overwritten eight bytes.
char* write_misses(Tracks& tracks, std::span<const float> x, std::span<const float> y,
                   std::int32_t fall, char* classes, char* low);

}  // namespace ballworld::protocol::codec
