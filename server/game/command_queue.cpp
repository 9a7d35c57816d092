#include "server/game/command_queue.hpp"

#include "server/game/player_ids.hpp"

namespace ballworld::server::game {

namespace {

constexpr std::uint64_t kHostLine = 0;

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
  if (!message.action) return message.action.error();
  auto sender =
      submission.token.empty() ? default_pass(kAnonymousPlayer) : tokens_.read(submission.token);
  if (!sender) return Error{ErrorCode::unauthorized, "the token is not one of this world's"};
  const PlayerId id = sender->card.id;
  const bool host = id == kHostPlayer || tokens_.is_host(submission.host_token);
  if (!host && protocol::needs_host(*message.action)) return host_only();
  if (id == kAnonymousPlayer && message.id) {
    return Error{ErrorCode::bad_request,
                 "id: the anonymous player takes none; get a token from api/players", "id"};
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

bool CommandQueue::within_rate(const Command& command, RateLimiter& players) {
  const PlayerId id = command.sender.card.id;
  if (command.sender.relay) return relays_.take(id, seconds_);
  return players.take(id == kAnonymousPlayer ? command.address : id, seconds_);
}

std::optional<Error> CommandQueue::submit(Submission submission) {
  auto command = identify(std::move(submission));
  if (!command) return command.error();

  const std::lock_guard lock(mutex_);
  if (closed_) return stopping();
  if (!command->host && !within_rate(*command, players_)) {
    // A client that reconnects sends again what it had sent, and must get its first acks.
    if (!command->id || !within_rate(*command, repeats_)) return too_fast();
    command->refusal = too_fast();
  }
  if (!make_room(*command)) return queue_full();
  lines_[line_of(*command)].emplace(command->sender.card.id, arrivals_);
  waiting_.emplace_hint(waiting_.end(), arrivals_++, std::move(*command));
  return std::nullopt;
}

bool CommandQueue::make_room(const Command& command) {
  const auto line = lines_.find(line_of(command));
  const std::size_t length = line == lines_.end() ? 0 : line->second.size();
  if (length < kMaxQueuedPerAddress && (command.host || waiting_.size() < kMaxQueuedCommands)) {
    return true;
  }
  if (length == 0 || command.refusal || displaced_.size() >= kMaxQueuedCommands) return false;
  const auto [newest_player, arrival] = *line->second.rbegin();
  if (newest_player <= command.sender.card.id) return false;
  displaced_.push_back(pull(arrival));
  displaced_.back().refusal = queue_full();
  return true;
}

Command CommandQueue::pull(std::uint64_t arrival) {
  Command command = std::move(waiting_.extract(arrival).mapped());
  const auto line = lines_.find(line_of(command));
  line->second.erase({command.sender.card.id, arrival});
  if (line->second.empty()) lines_.erase(line);
  return command;
}

std::vector<Command> CommandQueue::take(std::size_t limit, double seconds) {
  const std::lock_guard lock(mutex_);
  seconds_ = seconds;
  std::vector<Command> taken = std::exchange(displaced_, {});
  for (; limit > 0 && !waiting_.empty(); --limit) {
    taken.push_back(pull(waiting_.begin()->first));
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
