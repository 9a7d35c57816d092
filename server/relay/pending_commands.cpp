#include "server/relay/pending_commands.hpp"

#include <utility>

namespace ballworld::server::relay {
namespace {

using protocol::ErrorCode;

constexpr std::size_t kMaxPendingCommands = 50'000;
constexpr std::size_t kMaxPendingBytes = std::size_t{64} << 20;
constexpr std::uint64_t kMaxAttempts = 256;  // a ticket is a command's number and its attempt

/// These are given without looking up the `id`, so they say nothing of an earlier attempt.
bool refused_unseen(ErrorCode code) {
  return code == ErrorCode::unavailable || code == ErrorCode::server_full ||
         code == ErrorCode::rate_limited;
}

}  // namespace

protocol::Error no_feed_error() {
  return {ErrorCode::unavailable, "this server has lost touch with the world, and is reconnecting"};
}

std::optional<protocol::Error> PendingCommands::submit(Submission submission,
                                                       Clock::time_point now) {
  const std::scoped_lock lock(mutex_);
  if (pending_.size() == kMaxPendingCommands || pending_bytes_ > kMaxPendingBytes) {
    return protocol::Error{ErrorCode::server_full, "too many commands are waiting for a reply"};
  }
  Pending pending{.route = submission.route,
                  .id = std::move(submission.message.id),
                  .command = {std::move(submission.token), std::move(submission.host_token),
                              std::move(submission.address), std::move(submission.text)},
                  .submitted = now,
                  .sent = now};
  if (!send_(++submitted_ * kMaxAttempts, pending.command)) return no_feed_error();
  pending_bytes_ += pending.command.text.size();
  pending_.emplace_hint(pending_.end(), submitted_, std::move(pending));
  return {};
}

std::vector<Reply> PendingCommands::settle(std::vector<Reply> replies) {
  std::vector<Reply> settled;
  const std::scoped_lock lock(mutex_);
  for (Reply& reply : replies) {
    if (reply.route.gateway != edge_) continue;
    const auto entry = pending_.find(reply.route.ticket / kMaxAttempts);
    if (entry == pending_.end()) continue;
    // A refusal is passed on only when no other attempt can have been applied, or yet be.
    const std::uint64_t attempt = entry->second.attempt;
    const bool latest = reply.route.ticket % kMaxAttempts == attempt;
    if (reply.refusal && (!latest || (attempt > 0 && refused_unseen(*reply.refusal)))) continue;
    reply.route = entry->second.route;
    settled.push_back(std::move(reply));
    forget(entry);
  }
  return settled;
}

void PendingCommands::resend(Clock::time_point stale, Clock::time_point now) {
  const std::scoped_lock lock(mutex_);
  for (auto& [number, pending] : pending_) {
    if (!pending.id || pending.sent >= stale || pending.attempt + 1 == kMaxAttempts) continue;
    if (!send_((number * kMaxAttempts) + pending.attempt + 1, pending.command)) return;
    ++pending.attempt;
    pending.sent = now;
  }
}

std::vector<Reply> PendingCommands::give_up(Clock::time_point now) {
  const protocol::Error unknown{ErrorCode::timeout,
                                "no reply came, so the command may or may not have been applied; "
                                "one with an id can safely be sent again"};
  std::vector<Reply> replies;
  const std::scoped_lock lock(mutex_);
  for (auto entry = pending_.begin();
       entry != pending_.end() && now - entry->second.submitted > kGiveUpAfter;
       entry = forget(entry)) {
    replies.push_back(
        {entry->second.route, unknown.code, protocol::error_message(unknown, entry->second.id)});
  }
  return replies;
}

PendingCommands::Entry PendingCommands::forget(Entry entry) {
  pending_bytes_ -= entry->second.command.text.size();
  return pending_.erase(entry);
}

}  // namespace ballworld::server::relay
