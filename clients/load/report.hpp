#pragma once

#include <chrono>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace ballworld::load {

using Clock = std::chrono::steady_clock;
using Time = Clock::time_point;
using Seconds = std::chrono::duration<double>;

/// Durations to a twentieth of a millisecond, in memory that does not grow with their number.
class Timings {
 public:
  void add(Clock::duration duration);

  [[nodiscard]] std::uint64_t count() const { return count_; }
  /// The least duration that `share` of them do not pass.
  [[nodiscard]] double percentile_ms(double share) const;

 private:
  std::vector<std::uint64_t> buckets_;
  std::uint64_t count_ = 0;
  double max_ms_ = 0;
};

/// What was seen while measuring.
struct Figures {
  double seconds = 0;
  std::uint64_t snapshots = 0;
  std::uint64_t bytes = 0;
  std::uint64_t commands = 0;
  std::uint64_t landings = 0;  // of the players' own balls
  std::uint64_t lost_connections = 0;
  std::map<std::string, std::uint64_t> refusals;
  Timings snapshot_gap;
  Timings ack;
  Timings visible;
};

struct Report {
  std::size_t connections = 0;
  std::size_t joined = 0;
  double join_seconds = 0;
  Timings join;
  Figures measured;
  std::uint64_t unanswered = 0;
  std::uint64_t raffle_entries = 0;
  std::uint64_t comparisons = 0;
  std::uint64_t disagreements = 0;
  std::uint64_t decode_errors = 0;

  [[nodiscard]] bool passed() const {
    return joined == connections && disagreements == 0 && decode_errors == 0;
  }
  [[nodiscard]] std::string text() const;
  [[nodiscard]] std::string json() const;
};

}  // namespace ballworld::load
