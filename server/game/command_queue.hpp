#pragma once

#include <cstdint>
#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "server/game/rate_limiter.hpp"
#include "server/game/refusals.hpp"
#include "server/game/tokens.hpp"
#include "server/ports.hpp"

namespace ballworld::server::game {

/// A command whose sender is known.
struct Command {
  Route route;
  Pass sender;
  bool host = false;
  std::uint64_t address = 0;  // a hash; never 0
  std::optional<std::string> id;
  std::uint64_t key = 0;  // of the sender and `id`
  std::uint64_t fingerprint = 0;
  protocol::Action action;
  /// The answer, unless this repeats an accepted command. Only the tick knows whether it does.
  std::optional<protocol::Error> refusal;
};

inline Reply refusal_of(const Command& command, const Error& error) {
  return {command.route, error.code, protocol::error_message(error, command.id)};
}

/// Checks who sent each command and how fast, and keeps it for the tick, first in, first out.
/// When more wait than a turn takes, those of the senders who have sent least lately go first.
/// When an address has filled its share, its hasty players give way, and then its newest.
class CommandQueue : public CommandPort {
 public:
  explicit CommandQueue(const Tokens& tokens) : tokens_(tokens) {}

  std::optional<protocol::Error> submit(Submission submission) override;

  /// Up to `limit` commands, ending early at a single step, and any that gave way.
  std::vector<Command> take(std::size_t limit, double seconds);
  [[nodiscard]] std::size_t size() const;
  /// Refuses all from now on.
  void close();

 private:
  struct Waiting {
    Command command;
    std::uint64_t arrival = 0;
    double due = 0;  // when a sender that kept to its rate could have sent it
    bool hasty = false;

    /// The highest gives way.
    [[nodiscard]] auto claim() const { return std::tuple(hasty, command.sender.card.id, arrival); }
  };
  using Line = std::set<std::tuple<bool, PlayerId, std::uint64_t>>;

  [[nodiscard]] protocol::Result<Command> identify(Submission submission) const;
  /// Returns false for a command that is too fast to be worth queueing.
  bool charge(Waiting& waiting);
  bool make_room(const Waiting& waiting);
  Command pull(std::uint64_t arrival);

  const Tokens& tokens_;
  mutable std::mutex mutex_;
  std::map<std::uint64_t, Waiting> waiting_;  // by arrival
  std::set<std::pair<double, std::uint64_t>> by_due_;
  std::unordered_map<std::uint64_t, Line> lines_;
  std::vector<Command> displaced_;
  RateLimiter players_{kPlayerCommandRate};
  RateLimiter repeats_{kPlayerCommandRate};
  RateLimiter relays_{kRelayCommandRate};
  std::uint64_t arrivals_ = 0;
  double seconds_ = 0;
  bool closed_ = false;
};

}  // namespace ballworld::server::game
