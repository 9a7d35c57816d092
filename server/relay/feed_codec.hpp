#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <optional>
#include <vector>

#include "protocol/snapshot.hpp"
#include "server/relay/messages.hpp"

namespace ballworld::server::relay {

/// Turns the authority's updates into feed messages, each holding only what has changed.
class FeedWriter {
 public:
  explicit FeedWriter(RunId authority) : authority_(authority) {}

  /// With `want_full`, the message is full unless a newer snapshot is about to come.
  FeedMessage write(Update update, bool want_full);

 private:
  void write_snapshot(const Update& update, FeedMessage& message);
  void remember_notices(FeedMessage& message);

  RunId authority_;
  std::uint64_t number_ = 0;
  std::uint64_t scene_number_ = 0;
  std::uint64_t tick_ = 0;
  std::shared_ptr<const Bulletin> bulletin_;
  std::vector<protocol::ZoneEncoder> encoders_;
  std::vector<protocol::FramePtr> frames_;
  std::deque<PastNotice> past_notices_;
};

/// Turns feed messages back into updates, with the notices of those that it missed.
class FeedReader {
 public:
  /// Gives nothing from a gap until the next full message.
  std::optional<Update> read(FeedMessage message);
  [[nodiscard]] bool follows(const FeedMessage& message) const {
    return message.authority == authority_ && message.number == number_ + 1;
  }

 private:
  void read_bulletin(FeedMessage& message);

  RunId authority_ = 0;  // these three are of the last message that gave an update
  std::uint64_t number_ = 0;
  std::uint64_t scene_number_ = 0;
  std::shared_ptr<const Bulletin> bulletin_;
  protocol::SnapshotDecoder decoder_;
};

}  // namespace ballworld::server::relay
