#pragma once

#include <algorithm>
#include <cstdint>

#include "server/game/limits.hpp"

namespace ballworld::server::game {

/// When each turn is due. Deadlines count from the start, so the rate never drifts.
class Pacer {
 public:
  explicit Pacer(double start) : start_(start) {}

  [[nodiscard]] double deadline() const {
    return start_ + static_cast<double>(turns_ + skipped_) / kTurnsPerSecond;
  }

  /// Begins the turn that is due, giving up those too far behind. Returns how late it is.
  double begin(double seconds) {
    const double lateness = std::max(0.0, seconds - deadline());
    const auto behind = static_cast<std::uint64_t>(lateness * kTurnsPerSecond);
    skipped_ += behind - std::min(behind, kMaxCatchUpTurns);
    ++turns_;
    return lateness;
  }

  [[nodiscard]] std::uint64_t skipped() const { return skipped_; }

 private:
  double start_;
  std::uint64_t turns_ = 0;
  std::uint64_t skipped_ = 0;
};

}  // namespace ballworld::server::game
