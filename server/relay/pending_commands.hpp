#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <vector>

#include "server/relay/messages.hpp"

namespace ballworld::server::relay {

/// An edge's commands, from when they are sent until each has had exactly one reply. Those with an
/// `id` are sent again when no reply comes, since the authority applies an `id` only once.
class PendingCommands {
 public:
  static constexpr auto kResendAfter = std::chrono::seconds(2);
  static constexpr auto kGiveUpAfter = std::chrono::seconds(20);

  /// Returns false if the command was not sent.
  using Send = std::function<bool(std::uint64_t ticket, const RemoteCommand& command)>;

  PendingCommands(RunId edge, Send send) : edge_(edge), send_(std::move(send)) {}

  std::optional<protocol::Error> submit(Submission submission, Clock::time_point now);
  /// Those of the feed's replies that settle a command, with the routes that they came in by.
  std::vector<Reply> settle(std::vector<Reply> replies);
  /// Sends again what was last sent before `stale`.
  void resend(Clock::time_point stale, Clock::time_point now);
  /// A `timeout` for each command that has waited too long.
  std::vector<Reply> give_up(Clock::time_point now);

 private:
  struct Pending {
    Route route;
    std::optional<std::string> id;
    RemoteCommand command;
    Clock::time_point submitted;
    Clock::time_point sent;
    std::uint64_t attempt = 0;
  };
  using Entry = std::map<std::uint64_t, Pending>::iterator;

  Entry forget(Entry entry);

  RunId edge_;
  Send send_;
  std::mutex mutex_;
  std::uint64_t submitted_ = 0;
  std::map<std::uint64_t, Pending> pending_;  // oldest first
  std::size_t pending_bytes_ = 0;
};

/// What an edge says while it cannot reach the authority.
protocol::Error no_feed_error();

}  // namespace ballworld::server::relay
