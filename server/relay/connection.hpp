#pragma once

#include <chrono>
#include <cstddef>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

#include "server/subcommands.hpp"

namespace ballworld::server::relay {

/// NATS is not there now, but may be later.
class Unreachable : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// One connection to NATS, with one subscription. It never reconnects: the library would send
/// stale messages again when it did. One thread may receive while others publish.
class Connection {
 public:
  /// Throws `Unreachable`, or `UsageError` for bad options, credentials or certificates.
  Connection(const NatsOptions& options, const std::string& subject);
  ~Connection();

  [[nodiscard]] bool open() const;
  /// Whether NATS has refused this user one of the subjects.
  [[nodiscard]] bool denied() const;
  /// The most that `publish` takes.
  [[nodiscard]] std::size_t max_bytes() const;
  /// Blocks for a second at most. A failure closes the connection.
  bool publish(const std::string& subject, std::string_view bytes);
  std::optional<std::string> receive(std::chrono::milliseconds wait);
  [[nodiscard]] bool has_backlog() const;

 private:
  struct Handles;
  std::unique_ptr<Handles> handles_;
};

}  // namespace ballworld::server::relay
