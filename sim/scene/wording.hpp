#pragma once

#include <array>
#include <charconv>
#include <cmath>
#include <cstddef>
#include <stdexcept>
#include <string>

#include "ballworld/sim/scene.hpp"

namespace ballworld::sim {

/// A number as messages show it: up to seven digits, and no float noise.
inline std::string shown(double value) {
  std::array<char, 32> text{};
  const auto written =
      std::to_chars(text.data(), text.data() + text.size(), value, std::chars_format::general, 7);
  return {text.data(), written.ptr};
}

/// Why `value` is outside the range, or nothing if it is inside. NaN is outside every range.
inline std::string range_fault(double value, double low, double high) {
  if (value >= low && value <= high) {
    return {};
  }
  return "must be from " + shown(low) + " to " + shown(high) + ", not " + shown(value);
}

/// Why a velocity is too fast to be given as input, or nothing if it is not.
inline std::string speed_fault(double vx, double vy) {
  const double speed = std::sqrt((vx * vx) + (vy * vy));
  // The slack lets the top speed through at any angle, however its parts were rounded.
  if (speed <= kMaxInputSpeed + 0.5) {
    return {};
  }
  return "gives a speed of " + shown(speed) + "; the limit is " + shown(kMaxInputSpeed);
}

inline std::string element_path(const std::string& list, std::size_t index) {
  return list + "[" + std::to_string(index) + "]";
}

[[noreturn]] inline void refuse_value(const std::string& path, const std::string& why) {
  throw std::invalid_argument(path + ": " + why);
}

/// Checks the field `key` of the object at `path`.
inline void require_range(const std::string& path, const char* key, double value, double low,
                          double high) {
  if (const std::string fault = range_fault(value, low, high); !fault.empty()) {
    refuse_value(path + "." + key, fault);
  }
}

}  // namespace ballworld::sim
