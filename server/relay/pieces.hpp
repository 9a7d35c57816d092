#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "protocol/errors.hpp"
#include "server/relay/messages.hpp"

// NATS caps the size of a message, so ours travel in pieces.
namespace ballworld::server::relay {

struct PieceSource {
  RunId sender = 0;
  std::uint64_t message = 0;

  auto operator<=>(const PieceSource&) const = default;
};

/// Gives `send` the pieces in order, none over `max_bytes`. False as soon as `send` is.
bool split_message(std::string_view message, PieceSource source, std::size_t max_bytes,
                   const std::function<bool(std::string_view piece)>& send);

/// Joins the pieces of any number of senders. A message with a piece missing is dropped.
class Joiner {
 public:
  /// The whole message, with its last piece. The error is for bytes from another program.
  protocol::Result<std::optional<std::string>> add(std::string_view piece, Clock::time_point now);

 private:
  struct Partial {
    std::string bytes;
    Clock::time_point touched;
  };
  std::map<PieceSource, Partial> partials_;
};

}  // namespace ballworld::server::relay
