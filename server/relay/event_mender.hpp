#pragma once

#include <cstdint>
#include <future>
#include <optional>
#include <string>
#include <vector>

#include "server/ports.hpp"

namespace ballworld::server::relay {

/// Gives a gateway every event once and in order. It fetches those that the feed lost from the
/// store, a page at a time, and holds later ones back meanwhile.
class EventMender {
 public:
  explicit EventMender(QueryPort& queries) : queries_(queries) {}

  /// Rewrites the `events` and `seq` of each update in turn.
  void mend(Update& update);

 private:
  void hold(Update& update);
  void take_page(Update& update);
  void ask_for_page();

  QueryPort& queries_;
  std::optional<std::string> world_;
  std::uint64_t delivered_ = 0;
  std::uint64_t held_after_ = 0;  // `held_` has every event from the next one up to `heard_`
  std::uint64_t heard_ = 0;
  std::vector<Event> held_;
  std::future<protocol::Result<Answer>> page_;
  std::uint64_t page_until_ = 0;
};

}  // namespace ballworld::server::relay
