// Highway compiles this file once for each instruction set, and the compiler vectorises its loops.
#include <algorithm>
#include <bit>
#include <cstring>

#include "protocol/codec/misses.hpp"

#define HWY_DISABLED_TARGETS ((HWY_AVX2 - 1) | HWY_SSSE3)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "protocol/codec/miss_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace ballworld::protocol::codec::HWY_NAMESPACE {
namespace {

constexpr std::size_t kChunkBalls = 512;

/// One axis of some balls' misses.
struct Misses {
  std::array<std::int32_t, kChunkBalls> size_class;
  std::array<std::int32_t, kChunkBalls> low;

  /// Moves `at` and `step` on. Without branches or tables, so that it compiles to vector code.
  void find(std::span<const float> to, std::int32_t* at, std::int32_t* step, std::int32_t bias) {
    constexpr std::int32_t kExponent = 0x7F80'0000;
    constexpr std::int32_t kTopPower = kClassBase.back() + 1;
#pragma omp simd
    for (std::size_t i = 0; i < to.size(); ++i) {
      const std::int32_t next = quantize_position(to[i]);
      const auto code = static_cast<std::int32_t>(zigzag(next - at[i] - step[i] - bias));
      step[i] = next - at[i];
      at[i] = next;
      // From class 3 on, a class starts at a power of two less one, which a float's exponent finds.
      const auto rank = static_cast<float>(code < kTopPower ? code + 1 : kTopPower);
      const std::int32_t power = std::bit_cast<std::int32_t>(rank) & kExponent;
      const std::int32_t own_class = code < 3 ? -1 : 0;
      size_class[i] = (code & own_class) | (((power >> 23) - 126) & ~own_class);
      low[i] = (code + 1 - static_cast<std::int32_t>(std::bit_cast<float>(power))) & ~own_class;
    }
  }
};

char* pack_misses(Tracks& tracks, std::span<const float> x, std::span<const float> y,
                  std::int32_t fall, char* classes, char* low) {
  std::uint64_t pending = 0;
  std::uint32_t pending_bits = 0;
  Misses across;
  Misses down;
  for (std::size_t first = 0; first < x.size(); first += kChunkBalls) {
    const std::size_t size = std::min(kChunkBalls, x.size() - first);
    across.find(x.subspan(first, size), &tracks.x[first], &tracks.step_x[first], 0);
    down.find(y.subspan(first, size), &tracks.y[first], &tracks.step_y[first], fall);
#pragma omp simd
    for (std::size_t i = 0; i < size; ++i) {
      classes[first + i] = static_cast<char>(across.size_class[i] | down.size_class[i] << 4);
    }
    for (std::size_t i = 0; i < size; ++i) {
      const std::uint32_t bits_x = kClassBits[across.size_class[i]];
      const std::uint64_t lows = static_cast<std::uint64_t>(down.low[i]) << bits_x | across.low[i];
      pending |= lows << pending_bits;
      pending_bits += bits_x + kClassBits[down.size_class[i]];
      std::memcpy(low, &pending, sizeof pending);
      low += pending_bits / 8;
      pending >>= pending_bits & ~7U;
      pending_bits &= 7;
    }
  }
  return low + (pending_bits > 0 ? 1 : 0);
}

}  // namespace
}  // namespace ballworld::protocol::codec::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ballworld::protocol::codec {

HWY_EXPORT(pack_misses);

char* write_misses(Tracks& tracks, std::span<const float> x, std::span<const float> y,
                   std::int32_t fall, char* classes, char* low) {
  return HWY_DYNAMIC_DISPATCH(pack_misses)(tracks, x, y, fall, classes, low);
}

}  // namespace ballworld::protocol::codec
#endif
