#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "server/net/stream/parcel.hpp"
#include "server/ports.hpp"

namespace ballworld::server::net {

/// A run of events, as one `events` message that all who take every event share.
class EventBatch {
 public:
  /// Keeps a message well under the 1 MiB that many client libraries accept.
  static constexpr std::size_t kMaxEvents = 500;

  explicit EventBatch(std::span<const Event> events);

  [[nodiscard]] std::uint64_t first() const { return entries_.front().seq; }
  [[nodiscard]] std::uint64_t last() const { return entries_.back().seq; }
  [[nodiscard]] std::size_t size() const { return entries_.size(); }

  /// Adds those past `after`, of one player or of all, if there are any.
  void write(std::uint64_t after, std::optional<PlayerId> player, Parcel& parcel) const;

 private:
  struct Entry {
    std::uint64_t seq;
    PlayerId player;
    std::string_view json;  // within `message_`
  };

  SharedText message_;
  std::vector<Entry> entries_;
  std::vector<Entry> by_player_;
};

/// The latest events, without a gap. A viewer holds only its place in them, so one that stops
/// reading costs no memory, and one that is further back asks the store.
class EventLog {
 public:
  void append(std::shared_ptr<const EventBatch> batch);
  /// Notes that the world is at `seq`. Events that never came here are left to the store.
  void reach(std::uint64_t seq);

  [[nodiscard]] std::uint64_t seq() const { return seq_; }
  [[nodiscard]] bool has_all_after(std::uint64_t seq) const { return seq >= floor_; }

  /// Adds the events past `after` until the parcel holds `max_bytes`. Returns the new place.
  std::uint64_t read(std::uint64_t after, std::optional<PlayerId> player, std::size_t max_bytes,
                     Parcel& parcel) const;

 private:
  std::deque<std::shared_ptr<const EventBatch>> batches_;
  std::size_t events_ = 0;
  std::uint64_t floor_ = 0;
  std::uint64_t seq_ = 0;
};

}  // namespace ballworld::server::net
