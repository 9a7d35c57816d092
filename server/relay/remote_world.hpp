#pragma once

#include <memory>

#include "server/ports.hpp"
#include "server/subcommands.hpp"

namespace ballworld::server::relay {

/// The three ports of an authority on another machine. It mends what NATS loses, and while there
/// is no feed its updates say that the world holds and is not healthy.
class RemoteWorld {
 public:
  /// Throws `UsageError` for options that cannot work.
  explicit RemoteWorld(const NatsOptions& options);
  ~RemoteWorld();

  Ports ports();
  /// Starts the feed, which has no update until the authority has been heard.
  void start();
  /// Fails the queries that still wait. No listener is called once this returns.
  void stop();

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace ballworld::server::relay
