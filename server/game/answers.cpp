// How the game takes each command to its one reply.
#include <algorithm>

#include "server/game/game.hpp"
#include "server/game/messages.hpp"

namespace ballworld::server::game {
namespace {

Reply repeat_of(const Command& command, const store::ReceiptRow& receipt) {
  if (receipt.fingerprint != command.fingerprint) {
    return refusal_of(command, {ErrorCode::conflict, "id: already used for another command", "id"});
  }
  return {command.route, std::nullopt, ack_message(command.id, receipt.ack)};
}

}  // namespace

void Game::answer_waiting() {
  errands_begun_ = settled_ = 0;
  while (!waiting_.empty() && (errand_ || errands_begun_ < kMaxErrandsPerTurn)) {
    const Command& command = waiting_.front();
    std::optional<Reply> reply = errand_ ? pursue(*errand_, command) : answer(command);
    if (!reply) return;
    update_.replies.push_back(std::move(*reply));
    errand_.reset();
    waiting_.pop_front();
  }
}

/// Gives nothing if the command has become an errand that needs more turns.
std::optional<Reply> Game::answer(const Command& command) {
  if (const auto* receipt = receipt_for(command)) return repeat_of(command, *receipt);
  if (command.refusal) return refusal_of(command, *command.refusal);

  Outcome outcome = std::visit(
      [&]<typename Action>(const Action& action) -> Outcome {
        if constexpr (std::is_same_v<Action, protocol::Hello> ||
                      std::is_same_v<Action, protocol::Subscribe>) {
          return Error{ErrorCode::bad_request, "type: this is only for a WebSocket", "type"};
        } else {
          return apply(command, action);
        }
      },
      command.action);
  if (const auto* error = std::get_if<Error>(&outcome)) return refusal_of(command, *error);
  if (const auto* ack = std::get_if<store::Ack>(&outcome)) return accept(command, *ack);
  ++errands_begun_;
  return pursue(errand_.emplace(std::get<Errand::Plan>(std::move(outcome)), options_.errands),
                command);
}

std::optional<Reply> Game::pursue(Errand& errand, const Command& command) {
  const Errand::Prepared* finish = errand.prepared();
  if (finish == nullptr) return std::nullopt;
  if (!*finish) return refusal_of(command, finish->error());
  settled_ += settle(errand, kMaxSettledPerTurn - settled_);
  if (errand.has_landings()) return std::nullopt;
  return accept(command, (**finish)());
}

Reply Game::accept(const Command& command, const store::Ack& ack) {
  host_spoke_ |= protocol::needs_host(command.action);
  if (command.id) {
    batch_.receipts.push_back(receipts_.add({.key = command.key,
                                             .fingerprint = command.fingerprint,
                                             .clock = state_.clock,
                                             .ack = ack}));
  }
  return {command.route, std::nullopt, ack_message(command.id, ack)};
}

const store::ReceiptRow* Game::receipt_for(const Command& command) const {
  return command.id ? receipts_.find(command.key) : nullptr;
}

std::optional<Reply> Game::refuse(const Command& command, const Error& why,
                                  std::uint64_t durable_clock) const {
  const auto* receipt = receipt_for(command);
  if (receipt == nullptr) {
    const auto is_repeated = [&](const Command& taken) {
      return command.id && taken.id && taken.key == command.key;
    };
    if (std::ranges::any_of(waiting_, is_repeated)) return std::nullopt;
    return refusal_of(command, why);
  }
  if (receipt->clock > durable_clock) return std::nullopt;
  return repeat_of(command, *receipt);
}

store::Ack Game::done(std::string fields) const {
  store::Ack ack{.tick = world().tick()};
  if (!fields.empty()) ack.fields = std::make_shared<const std::string>(std::move(fields));
  return ack;
}

}  // namespace ballworld::server::game
