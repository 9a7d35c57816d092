#include "server/net/stream/snapshot_messages.hpp"

#include <bit>

namespace ballworld::server::net {
namespace {

constexpr std::size_t kMaxKeptMessages = 128;

}  // namespace

const Parcel& SnapshotMessages::get(const Choice& choice) {
  Parcel& message = messages_[choice];
  if (!message.empty()) {
    return message;
  }
  const Cut& cut = *choice.cut;
  Parcel payload;
  payload.append(cut.head);
  for (ZoneMask rest = choice.zones; rest != 0; rest &= rest - 1) {
    const ZoneBlocks& blocks = cut.zones[std::countr_zero(rest)];
    if (rest != choice.zones) {
      payload.append(cut.separator);
    }
    payload.append(choice.keyframe ? blocks.keyframe : blocks.delta);
    if (choice.velocities && blocks.velocities) {
      payload.append(blocks.velocities);
    }
  }
  payload.append(cut.tail);
  message.begin_frame(cut.channel < kBinaryChannels ? Opcode::binary : Opcode::text,
                      payload.size());
  message.add_parcel(payload);
  return message;
}

void SnapshotMessages::trim() {
  if (messages_.size() > kMaxKeptMessages) {
    messages_.clear();
  }
}

}  // namespace ballworld::server::net
