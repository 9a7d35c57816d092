#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "server/net/limits.hpp"
#include "server/net/session/outbox.hpp"

namespace ballworld::server::net {

/// Judges whether a client keeps up, and which rate suits it. A proxy's buffers hide a slow client
/// from the socket, so this also times pings, which queue behind the snapshots all the way.
class Pace {
 public:
  explicit Pace(Time now) : changed_(now) {}

  /// Whether to send nothing that can wait or be skipped.
  [[nodiscard]] bool behind(const Outbox& outbox, Time now) const;
  /// The binary channel that suits the link. 0 is the full rate.
  [[nodiscard]] std::size_t rate() const { return rate_; }
  /// How much may be on its way before skipping to a keyframe is cheaper than waiting.
  [[nodiscard]] std::size_t allowance_bytes() const { return allowance_bytes_; }

  void note_keyframe(std::size_t bytes);
  /// The viewer missed a snapshot: it gets a lower rate, once all that was sent has arrived.
  void slow_down(Time now);
  /// Tries the next higher rate after a calm spell. Returns whether the rate changed.
  bool speed_up(Time now);

  /// Notes that `parcel` is about to go, and ends it with a ping if one is due.
  void stamp(Parcel& parcel, Time now);
  void on_pong(std::string_view payload, Time now);

 private:
  static constexpr std::size_t kLeastAllowanceBytes = 2 << 10;
  static constexpr seconds kLeastPatience{1};

  std::uint8_t rate_ = 0;
  std::uint8_t ping_number_ = 0;
  bool awaiting_pong_ = false;
  bool answers_pings_ = false;
  bool draining_ = false;
  std::size_t bytes_since_ping_ = 0;
  std::size_t allowance_bytes_ = kLeastAllowanceBytes;
  Time next_ping_;
  Time ping_sent_;
  Duration best_round_trip_ = seconds(1);
  Duration patience_ = kLeastPatience;
  Time changed_;
};

}  // namespace ballworld::server::net
