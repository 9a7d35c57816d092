#pragma once

#include <cstddef>
#include <cstdint>
#include <future>
#include <optional>
#include <vector>

#include "server/net/limits.hpp"
#include "server/net/stream/edition.hpp"

namespace ballworld::server::net {

/// Whether making a keyframe or JSON of these zones is long enough to delay other viewers.
bool is_heavy(const Snapshot& snapshot, ZoneMask zones);

/// The binary stream at one rate. Only watched zones are encoded.
class BinaryChannel {
 public:
  explicit BinaryChannel(std::size_t channel) { cut_.channel = channel; }

  /// Moves on to `snapshot` if it is new and this rate's turn has come.
  void advance(const Snapshot& snapshot, std::uint64_t turn, bool must_show, const Demand& demand,
               std::vector<Cut>& cuts);
  /// The current snapshot for those who have none, encoded once however often it is asked for.
  void add_keyframes(const Demand& demand, std::vector<Cut>& cuts);

 private:
  void add_velocities(ZoneMask zones);

  Snapshot snapshot_;
  std::uint64_t turn_ = 0;
  std::vector<std::optional<protocol::ZoneEncoder>> encoders_;
  Cut cut_;
  Time rest_until_;
};

/// JSON snapshots. Large ones are written on a thread of their own, and so at a lower rate.
class JsonChannel {
 public:
  explicit JsonChannel(std::size_t channel) { light_.channel = heavy_.channel = channel; }

  void advance(const Snapshot& snapshot, const Demand& demand, std::vector<Cut>& cuts);

 private:
  Cut light_;  // of the small zones alone
  Cut heavy_;
  std::future<Cut> job_;
  Time job_started_;
  Time rest_until_;
};

}  // namespace ballworld::server::net
