#include "protocol/codec/motion.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <memory>

namespace ballworld::protocol::codec {
namespace {

// A miss is a class, which zstd compresses, and low bits, which nothing could. The two classes of
// a ball share a byte, since a collision shows on both axes.
constexpr std::array<std::uint32_t, 16> kClassBits{0, 0, 0, 2,  3,  4,  5,  6,
                                                   7, 8, 9, 10, 11, 12, 13, 24};
constexpr auto kClassBase = [] {
  std::array<std::uint32_t, 16> base{};
  for (std::size_t i = 1; i < base.size(); ++i) base[i] = base[i - 1] + (1U << kClassBits[i - 1]);
  return base;
}();
constexpr std::size_t kMaxLowBytesPerBall = 6;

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

/// Gravity adds the same to most vertical steps. The median of a sample finds how much.
std::int32_t common_fall(const Tracks& tracks, std::span<const float> y) {
  if (y.empty()) return 0;
  std::array<std::int32_t, 255> misses;
  const std::size_t stride = y.size() / misses.size() + 1;
  std::size_t count = 0;
  for (std::size_t i = 0; i < y.size(); i += stride) {
    misses[count++] = quantize_position(y[i]) - tracks.y[i] - tracks.step_y[i];
  }
  std::nth_element(misses.begin(), misses.begin() + count / 2, misses.begin() + count);
  return std::clamp(misses[count / 2], -kMaxPosition, kMaxPosition);
}

std::int32_t wrapping_sum(std::int32_t a, std::int32_t b) {
  return static_cast<std::int32_t>(static_cast<std::uint32_t>(a) + static_cast<std::uint32_t>(b));
}

}  // namespace

void Tracks::erase(const Indices& indices) {
  for (auto* column : {&x, &y, &step_x, &step_y}) erase_at(*column, indices);
}

void Tracks::insert(const Indices& indices, const Tracks& added) {
  insert_at(x, indices, added.x);
  insert_at(y, indices, added.y);
  insert_at(step_x, indices, added.step_x);
  insert_at(step_y, indices, added.step_y);
}

void write_motion(BlockWriter& out, Tracks& tracks, std::span<const float> x,
                  std::span<const float> y) {
  const std::size_t count = x.size();
  const std::int32_t fall = common_fall(tracks, y);
  const auto scratch = std::make_unique_for_overwrite<char[]>(count * (1 + kMaxLowBytesPerBall) +
                                                              sizeof(std::uint64_t));
  char* const classes = scratch.get();
  char* const low_start = classes + count;
  char* low = low_start;
  std::uint64_t pending = 0;
  std::uint32_t pending_bits = 0;
  Misses across;
  Misses down;
  for (std::size_t first = 0; first < count; first += kChunkBalls) {
    const std::size_t size = std::min(kChunkBalls, count - first);
    across.find(x.subspan(first, size), &tracks.x[first], &tracks.step_x[first], 0);
    down.find(y.subspan(first, size), &tracks.y[first], &tracks.step_y[first], fall);
#pragma omp simd
    for (std::size_t i = 0; i < size; ++i) {
      classes[first + i] = static_cast<char>(across.size_class[i] | down.size_class[i] << 4);
    }
    for (std::size_t i = 0; i < size; ++i) {
      const std::uint32_t class_x = across.size_class[i];
      const std::uint32_t class_y = down.size_class[i];
      const std::uint64_t lows =
          static_cast<std::uint64_t>(down.low[i]) << kClassBits[class_x] | across.low[i];
      pending |= lows << pending_bits;
      pending_bits += kClassBits[class_x] + kClassBits[class_y];
      std::memcpy(low, &pending, sizeof pending);
      low += pending_bits / 8;
      pending >>= pending_bits & ~7U;
      pending_bits &= 7;
    }
  }
  low += pending_bits > 0 ? 1 : 0;

  std::string& payload = out.payload();
  const bool missed =
      fall != 0 || std::any_of(classes, low_start, [](char both) { return both != 0; });
  put_varint(payload, missed ? count : 0);
  if (!missed) return;
  put_varint(payload, zigzag(fall));
  put_varint(payload, low - low_start);
  payload.append(classes, count);
  out.end_section();
  payload.append(low_start, low);
  out.end_section();
}

void read_motion(Reader& in, Tracks& tracks) {
  const std::size_t count = tracks.x.size();
  if (const std::uint64_t sent = in.varint(); sent != 0) {
    if (sent != count) throw Malformed{"a block does not follow from the one before"};
    const std::int32_t fall = in.signed_varint();
    const std::uint64_t low_size = in.varint();
    const std::string_view classes = in.take(count);
    std::string low(in.take(low_size));
    low.append(sizeof(std::uint64_t), 0);
    std::size_t bit = 0;
    for (std::size_t i = 0; i < count; ++i) {
      std::uint64_t window = 0;
      std::memcpy(&window, low.data() + bit / 8, sizeof window);
      window >>= bit % 8;
      const auto miss = [&](std::size_t size_class) {
        const std::uint32_t bits = kClassBits[size_class];
        const std::uint32_t code = kClassBase[size_class] + (window & ((1U << bits) - 1));
        window >>= bits;
        bit += bits;
        return unzigzag(code);
      };
      const auto both = static_cast<std::uint8_t>(classes[i]);
      tracks.step_x[i] = wrapping_sum(tracks.step_x[i], miss(both & 15));
      tracks.step_y[i] = wrapping_sum(tracks.step_y[i], wrapping_sum(miss(both >> 4), fall));
      if (bit > low_size * 8) throw Malformed{"it ends early"};
    }
  }
  for (std::size_t i = 0; i < count; ++i) {
    tracks.x[i] = wrapping_sum(tracks.x[i], tracks.step_x[i]);
    tracks.y[i] = wrapping_sum(tracks.y[i], tracks.step_y[i]);
  }
}

}  // namespace ballworld::protocol::codec
