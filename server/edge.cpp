#include <iostream>

#include "server/net/gateway.hpp"
#include "server/relay/remote_world.hpp"
#include "server/stop_signal.hpp"
#include "server/subcommands.hpp"

namespace ballworld::server {

int edge(const EdgeOptions& options) {
  const StopSignal stop_signal;
  relay::RemoteWorld world(options.nats);
  Gateway gateway(options.gateway);
  gateway.start(world.ports());
  world.start();
  std::cout << "a ballworld edge is running at " << gateway.url() << '\n' << std::flush;

  stop_signal.wait();
  world.stop();
  gateway.stop();
  return 0;
}

}  // namespace ballworld::server
