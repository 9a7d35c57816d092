#pragma once

#include <algorithm>
#include <cmath>
#include <limits>

#include "ballworld/sim/scene.hpp"

namespace ballworld::sim::physics {

inline constexpr float kTick = 1.0F / kTicksPerSecond;
inline constexpr float kNever = std::numeric_limits<float>::infinity();
/// Centres that are closer than this are the same.
inline constexpr float kLeastDistance = 1e-6F;

struct Vec {
  float x = 0;
  float y = 0;

  friend Vec operator+(Vec a, Vec b) { return {a.x + b.x, a.y + b.y}; }
  friend Vec operator-(Vec a, Vec b) { return {a.x - b.x, a.y - b.y}; }
  friend Vec operator*(Vec a, float factor) { return {a.x * factor, a.y * factor}; }
};

inline float dot(Vec a, Vec b) {
  return a.x * b.x + a.y * b.y;
}

inline float length(Vec a) {
  return std::sqrt(dot(a, a));
}

/// `a`, shortened if it is longer than `limit`.
inline Vec limited(Vec a, float limit) {
  return dot(a, a) > limit * limit ? a * (limit / length(a)) : a;
}

struct Box {
  Vec min;
  Vec max;

  static Box around(Vec centre, float radius) { return Box{centre, centre}.grown(radius); }
  static Box between(Vec a, Vec b) { return Box{a, a}.joined({b, b}); }

  [[nodiscard]] Box grown(float by) const { return {min - Vec{by, by}, max + Vec{by, by}}; }
  [[nodiscard]] Box joined(const Box& other) const {
    return {{std::min(min.x, other.min.x), std::min(min.y, other.min.y)},
            {std::max(max.x, other.max.x), std::max(max.y, other.max.y)}};
  }
  [[nodiscard]] bool meets(const Box& other) const {
    return min.x <= other.max.x && other.min.x <= max.x && min.y <= other.max.y &&
           other.min.y <= max.y;
  }
  [[nodiscard]] bool holds(const Box& other) const {
    return min.x <= other.min.x && other.max.x <= max.x && min.y <= other.min.y &&
           other.max.y <= max.y;
  }
};

/// A point in flight, with a constant downward acceleration.
struct Motion {
  Vec place;
  Vec velocity;
  float fall = 0;

  [[nodiscard]] Motion after(float time) const {
    return {{place.x + velocity.x * time, place.y + (velocity.y + 0.5F * fall * time) * time},
            {velocity.x, velocity.y + fall * time},
            fall};
  }
};

/// When a gap that closes at `speed`, gaining `pull` each second, is gone; `kNever` unless it then
/// closes faster than `min_speed`.
inline float time_to_close(float gap, float speed, float pull, float min_speed) {
  gap = std::max(gap, 0.0F);
  const float arrival_squared = speed * speed + 2 * pull * gap;
  if (arrival_squared <= min_speed * min_speed) {
    return kNever;
  }
  const float arrival = std::sqrt(arrival_squared);
  if (speed > 0) {
    return 2 * gap / (speed + arrival);
  }
  return pull > 0 ? (arrival - speed) / pull : kNever;
}

/// Multiplying by this mixes a number into the top bits.
inline constexpr std::uint64_t kGoldenWord = 0x9E3779B97F4A7C15U;

/// A fixed direction for two things, named by numbers, whose centres are the same.
inline Vec parting_direction(std::uint32_t first, std::uint32_t second) {
  const std::uint64_t mixed = ((std::uint64_t{first} << 32U | second) + 1) * kGoldenWord;
  const Vec raw{static_cast<float>(mixed >> 56U) - 127.5F,
                static_cast<float>(mixed >> 48U & 0xFFU) - 127.5F};
  return raw * (1 / length(raw));
}

}  // namespace ballworld::sim::physics
