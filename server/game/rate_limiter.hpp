#pragma once

#include <algorithm>
#include <cstdint>
#include <unordered_map>

#include "server/game/limits.hpp"

namespace ballworld::server::game {

/// A token bucket for each key. A full bucket costs no memory.
class RateLimiter {
 public:
  explicit RateLimiter(Rate rate) : interval_(1 / rate.per_second), depth_(rate.burst) {}

  bool take(std::uint64_t key, double seconds) {
    if (full_at_.size() >= sweep_at_) {
      std::erase_if(full_at_, [&](const auto& bucket) { return bucket.second <= seconds; });
      sweep_at_ = std::max(kLeastSweep, 2 * full_at_.size());
    }
    double& full_at = full_at_.try_emplace(key, seconds).first->second;
    const double later = std::max(full_at, seconds) + interval_;
    if ((later - seconds) / interval_ > depth_ + kRounding) return false;
    full_at = later;
    return true;
  }

  /// When the key will have paid for all that it took. Call it just after `take`.
  [[nodiscard]] double full_at(std::uint64_t key) const { return full_at_.at(key); }

 private:
  static constexpr std::size_t kLeastSweep = 1'024;
  static constexpr double kRounding = 0.01;

  double interval_;
  double depth_;
  std::unordered_map<std::uint64_t, double> full_at_;
  std::size_t sweep_at_ = kLeastSweep;
};

}  // namespace ballworld::server::game
