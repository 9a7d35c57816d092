#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ballworld/sim/frame.hpp"
#include "protocol/errors.hpp"

// A binary snapshot is a header and then self-delimiting blocks, so one encoding of a zone serves
// every viewer, whatever other zones each has asked for.
namespace ballworld::protocol {

using FramePtr = std::shared_ptr<const sim::ZoneFrame>;

/// Velocities are sent for zones of at most this many balls.
inline constexpr std::size_t kMaxBallsWithVelocities = 5'000;

std::string snapshot_header(std::uint64_t tick);

/// One zone's stream of blocks. Frames may come at any rate.
class ZoneEncoder {
 public:
  explicit ZoneEncoder(std::size_t zone);
  ZoneEncoder(ZoneEncoder&& other) noexcept;
  ZoneEncoder& operator=(ZoneEncoder&& other) noexcept;
  ~ZoneEncoder();

  /// Moves on to `frame`, and returns the block for those who have the one before.
  /// The first block is a keyframe.
  std::string advance(const FramePtr& frame);
  /// The latest frame, for those who have none. The next `advance` follows on from it too.
  [[nodiscard]] std::string keyframe() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// A block that may follow its zone's own. Empty where the frame has no velocities.
std::string velocity_block(std::size_t zone, const sim::ZoneFrame& frame);

struct DecodedZone {
  std::size_t zone = 0;
  bool keyframe = false;
  FramePtr frame;  // encoding it again loses nothing more
};

struct DecodedSnapshot {
  std::uint64_t tick = 0;
  std::vector<DecodedZone> zones;
};

class SnapshotDecoder {
 public:
  SnapshotDecoder();
  SnapshotDecoder(SnapshotDecoder&& other) noexcept;
  SnapshotDecoder& operator=(SnapshotDecoder&& other) noexcept;
  ~SnapshotDecoder();

  /// Never throws, whatever the bytes. After an error each zone needs a keyframe.
  Result<DecodedSnapshot> decode(std::string_view message);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// One element of a JSON snapshot's `zones`, rounded as the binary form is.
std::string zone_json(std::string_view name, const sim::ZoneFrame& frame, bool with_velocities);

/// A `snapshot` message around results of `zone_json`.
std::string snapshot_json(std::uint64_t tick, std::span<const std::string_view> zones);

}  // namespace ballworld::protocol
