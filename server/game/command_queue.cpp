#include "server/game/command_queue.hpp"

#include <algorithm>

#include "server/game/player_ids.hpp"

namespace ballworld::server::game {

namespace {

constexpr std::uint64_t kHostLine = 0;
/// How far ahead of its rate a sender is when it counts as hasty.
constexpr double kHastySeconds = 0.25;

std::uint64_t line_of(const Command& command) {
  return command.host ? kHostLine : command.address;
}

Error queue_full() {
  return {ErrorCode::server_full, "the server has too many commands waiting; try again"};
}

bool is_single_step(const Command& command) {
  const auto* control = std::get_if<protocol::Control>(&command.action);
  return control != nullptr && *control == protocol::Control::step;
}

}  // namespace

protocol::Result<Command> CommandQueue::identify(Submission submission) const {
  protocol::ClientMessage& message = submission.message;
  if (!message.action) return std::unexpected(message.action.error());
  auto sender =
      submission.token.empty() ? default_pass(kAnonymousPlayer) : tokens_.read(submission.token);
  if (!sender)
    return std::unexpected(Error{ErrorCode::unauthorized, "the token is not one of this world's"});
  const PlayerId id = sender->card.id;
  const bool host = id == kHostPlayer || tokens_.is_host(submission.host_token);
  if (!host && protocol::needs_host(*message.action)) return std::unexpected(host_only());
  if (id == kAnonymousPlayer && message.id) {
    return std::unexpected(
        Error{ErrorCode::bad_request,
              "id: the anonymous player takes none; get a token from api/players", "id"});
  }
  const std::uint64_t key = message.id ? tokens_.key(id, *message.id) : 0;
  return Command{.route = submission.route,
                 .sender = std::move(*sender),
                 .host = host,
                 .address = tokens_.key(0, submission.address) | 1,
                 .id = std::move(message.id),
                 .key = key,
                 .fingerprint = message.fingerprint,
                 .action = std::move(*message.action)};
}

bool CommandQueue::charge(Waiting& waiting) {
  Command& command = waiting.command;
  const PlayerId id = command.sender.card.id;
  const std::uint64_t key = id == kAnonymousPlayer ? command.address : id;
  RateLimiter& rate = command.sender.relay ? relays_ : players_;
  if (!rate.take(key, seconds_)) {
    // A client that reconnects sends again what it had sent, and must get its first acks.
    if (!command.id || command.sender.relay || !repeats_.take(key, seconds_)) return false;
    command.refusal = too_fast();
  }
  waiting.due = rate.full_at(key);
  waiting.hasty = waiting.due > seconds_ + kHastySeconds;
  return true;
}

std::optional<Error> CommandQueue::submit(Submission submission) {
  auto command = identify(std::move(submission));
  if (!command) return command.error();

  const std::lock_guard lock(mutex_);
  if (closed_) return stopping();
  Waiting waiting{.command = std::move(*command), .arrival = arrivals_++};
  waiting.due = seconds_;
  if (!waiting.command.host && !charge(waiting)) return too_fast();
  if (!make_room(waiting)) return queue_full();
  lines_[line_of(waiting.command)].insert(waiting.claim());
  by_due_.emplace(waiting.due, waiting.arrival);
  const std::uint64_t arrival = waiting.arrival;
  waiting_.emplace_hint(waiting_.end(), arrival, std::move(waiting));
  return std::nullopt;
}

bool CommandQueue::make_room(const Waiting& waiting) {
  const Command& command = waiting.command;
  const auto line = lines_.find(line_of(command));
  const std::size_t length = line == lines_.end() ? 0 : line->second.size();
  if (length < kMaxQueuedPerAddress && (command.host || waiting_.size() < kMaxQueuedCommands)) {
    return true;
  }
  if (length == 0 || command.refusal || displaced_.size() >= kMaxQueuedCommands) return false;
  const auto weakest = *line->second.rbegin();
  if (weakest < waiting.claim()) return false;
  displaced_.push_back(pull(std::get<2>(weakest)));
  displaced_.back().refusal = queue_full();
  return true;
}

Command CommandQueue::pull(std::uint64_t arrival) {
  Waiting waiting = std::move(waiting_.extract(arrival).mapped());
  by_due_.erase({waiting.due, arrival});
  const auto line = lines_.find(line_of(waiting.command));
  line->second.erase(waiting.claim());
  if (line->second.empty()) lines_.erase(line);
  return std::move(waiting.command);
}

std::vector<Command> CommandQueue::take(std::size_t limit, double seconds) {
  const std::lock_guard lock(mutex_);
  seconds_ = seconds;
  std::vector<std::uint64_t> chosen;
  for (auto next = by_due_.begin(); next != by_due_.end() && chosen.size() < limit; ++next) {
    chosen.push_back(next->second);
  }
  std::ranges::sort(chosen);
  std::vector<Command> taken = std::exchange(displaced_, {});
  for (const std::uint64_t arrival : chosen) {
    taken.push_back(pull(arrival));
    if (is_single_step(taken.back())) break;  // each gets a snapshot of its own
  }
  return taken;
}

std::size_t CommandQueue::size() const {
  const std::lock_guard lock(mutex_);
  return waiting_.size();
}

void CommandQueue::close() {
  const std::lock_guard lock(mutex_);
  closed_ = true;
}

}  // namespace ballworld::server::game
