#pragma once

#include <memory>

#include "server/ports.hpp"
#include "server/subcommands.hpp"

namespace ballworld::server::relay {

/// Serves the authority's three ports to edges, on threads of its own. The world never waits for
/// NATS, and goes on without it.
class Publisher {
 public:
  /// Throws `UsageError` for options that cannot work.
  explicit Publisher(const NatsOptions& options);
  ~Publisher();

  /// Listens to the feed, so call it before the feed starts.
  void start(Ports ports);
  /// Publishes what is queued. It calls no port once this returns.
  void stop();

 private:
  class State;
  std::shared_ptr<State> state_;  // shared with the ports, which may call back later
};

}  // namespace ballworld::server::relay
