#pragma once

#include <memory>
#include <string>
#include <vector>

#include "server/ports.hpp"

namespace ballworld::server {

struct GatewayOptions {
  std::string listen = "127.0.0.1:8080";  // port 0 takes a free one
  std::string public_url;
  std::vector<std::string> allowed_origins;
  std::vector<std::string> trusted_proxies;  // beside loopback
  unsigned max_viewers = 50'000;
  unsigned threads = 0;  // 0: one for each core, up to 8
};

/// Serves the pages, the WebSocket and the HTTP API from three ports, on threads of its own.
class Gateway {
 public:
  /// Binds the address, or throws `UsageError`. Connections wait until `start`.
  explicit Gateway(GatewayOptions options);
  ~Gateway();

  /// Listens to the feed, so call it before the feed starts.
  void start(Ports ports);
  /// Sends what is queued, closes sockets with 1001 and joins its threads, within a second.
  void stop();

  /// The link to open on this machine, such as http://127.0.0.1:8080/.
  [[nodiscard]] std::string url() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace ballworld::server
