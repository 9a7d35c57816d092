#include "protocol/codec/motion.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <memory>

#include "protocol/codec/misses.hpp"

namespace ballworld::protocol::codec {
namespace {

/// Gravity adds the same to most vertical steps. The median of a sample finds how much.
std::int32_t common_fall(const Tracks& tracks, std::span<const float> y) {
  constexpr std::size_t kFewBalls = 32;
  constexpr std::size_t kLeastStride = 4;
  if (y.empty()) return 0;
  std::array<std::int32_t, 255> misses;
  const std::size_t stride =
      y.size() < kFewBalls ? 1 : std::max(kLeastStride, y.size() / misses.size() + 1);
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
  char* const low = write_misses(tracks, x, y, fall, classes, low_start);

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
