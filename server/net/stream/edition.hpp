#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "ballworld/sim/scene.hpp"
#include "server/net/stream/event_log.hpp"
#include "server/ports.hpp"

namespace ballworld::server::net {

using ZoneMask = std::uint32_t;
static_assert(sim::kMaxZones <= 32);

constexpr ZoneMask zone_bit(std::size_t zone) {
  return ZoneMask{1} << zone;
}

/// The least turns of the tick loop between the snapshots of each binary channel.
inline constexpr std::array<std::uint64_t, 4> kTurnsBetweenSnapshots{0, 6, 20, 60};
inline constexpr std::size_t kBinaryChannels = kTurnsBetweenSnapshots.size();
inline constexpr std::size_t kJsonChannel = kBinaryChannels;  // the next one has velocities too
inline constexpr std::size_t kChannels = kBinaryChannels + 2;

/// What viewers want of one channel.
struct Demand {
  ZoneMask zones = 0;
  ZoneMask keyframes = 0;
  ZoneMask velocities = 0;

  Demand& operator|=(const Demand& other) {
    zones |= other.zones;
    keyframes |= other.keyframes;
    velocities |= other.velocities;
    return *this;
  }
};

using Demands = std::array<Demand, kChannels>;

/// The world at one tick.
struct Snapshot {
  std::uint64_t number = 0;  // rises even where the tick does not
  std::uint64_t tick = 0;
  std::shared_ptr<const Bulletin> bulletin;
  std::vector<protocol::FramePtr> zones;
};

struct ZoneBlocks {
  SharedText delta;
  SharedText keyframe;
  SharedText velocities;
};

/// One snapshot as encoded for one channel. A viewer's message is `head`, its own zones' blocks
/// with `separator` between them, and `tail`.
struct Cut {
  std::size_t channel = 0;
  std::uint64_t number = 0;    // the snapshot's
  std::uint64_t previous = 0;  // the snapshot that the deltas follow on from
  SharedText scene;
  std::string head;
  std::string separator;
  std::string tail;
  ZoneMask deltas = 0;
  ZoneMask keyframes = 0;
  std::vector<ZoneBlocks> zones;
};

/// An update with all that is costly to make of it, made once for every viewer.
struct Edition {
  UpdatePtr update;  // null where only cuts follow
  std::vector<std::shared_ptr<const EventBatch>> events;
  std::vector<Cut> cuts;
};

using EditionPtr = std::shared_ptr<const Edition>;

}  // namespace ballworld::server::net
