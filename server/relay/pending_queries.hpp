#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <mutex>

#include "server/relay/messages.hpp"

namespace ballworld::server::relay {

/// An edge's queries, from when they are sent until each is answered or given up.
class PendingQueries {
 public:
  static constexpr auto kGiveUpAfter = std::chrono::seconds(20);

  using Done = std::function<void(protocol::Result<Answer>)>;
  /// Returns false if the query was not sent.
  using Send = std::function<bool(std::uint64_t ticket, Query query)>;

  explicit PendingQueries(Send send) : send_(std::move(send)) {}

  void ask(Query query, Done done, Clock::time_point now);
  void answer(Response response);
  /// Fails those asked before `stale`.
  void give_up(Clock::time_point stale);

 private:
  struct Pending {
    Done done;
    Clock::time_point asked;
  };

  Send send_;
  std::mutex mutex_;
  std::uint64_t asked_ = 0;
  std::map<std::uint64_t, Pending> pending_;  // oldest first
};

}  // namespace ballworld::server::relay
