#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <utility>

#include "server/net/limits.hpp"

namespace ballworld::server::net {

/// Bounds the memory that one thread's HTTP clients hold by not reading. The oldest give way.
class UnreadResponses {
 public:
  /// Returns a ticket for `remove`. Until then `give_up` may be called, once.
  std::uint64_t add(std::size_t bytes, std::function<void()> give_up) {
    bytes_ += bytes;
    while (bytes_ > kMaxBacklogBytesPerThread && !waiting_.empty()) {
      waiting_.begin()->second.give_up();
      remove(waiting_.begin()->first);
    }
    waiting_.emplace(++last_ticket_, Waiting{bytes, std::move(give_up)});
    return last_ticket_;
  }

  void remove(std::uint64_t ticket) {
    if (const auto gone = waiting_.extract(ticket)) {
      bytes_ -= gone.mapped().bytes;
    }
  }

 private:
  struct Waiting {
    std::size_t bytes;
    std::function<void()> give_up;
  };

  std::map<std::uint64_t, Waiting> waiting_;
  std::size_t bytes_ = 0;
  std::uint64_t last_ticket_ = 0;
};

}  // namespace ballworld::server::net
