#pragma once

#include <cstdint>

#include "protocol/commands.hpp"
#include "server/net/session/pace.hpp"
#include "server/net/stream/snapshot_messages.hpp"

namespace ballworld::server::net {

/// One viewer's place in the snapshot stream.
class SnapshotCursor {
 public:
  void subscribe(const protocol::Subscribe& changes, const Bulletin& bulletin);
  /// Finds the chosen zones in a new scene.
  void enter_scene(const Bulletin& bulletin);
  /// The next snapshot must be a keyframe.
  void restart() { following_ = false; }

  /// Adds a message for each cut that this viewer can use. Returns how many.
  std::size_t take(SnapshotMessages& messages, bool behind, Pace& pace, Time now, Parcel& parcel);
  void add_demand(bool behind, const Pace& pace, Demands& demands) const;

  [[nodiscard]] bool binary() const { return form_ == protocol::SnapshotForm::binary; }

 private:
  [[nodiscard]] std::size_t channel(const Pace& pace) const;

  protocol::SnapshotForm form_ = protocol::SnapshotForm::binary;
  bool velocities_ = false;
  bool following_ = false;
  ZoneMask zones_ = 0;
  std::uint64_t number_ = 0;  // of the last snapshot sent
  protocol::ZoneChoice choice_;
};

}  // namespace ballworld::server::net
