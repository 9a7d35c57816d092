#pragma once

#include <string>

#include "server/net/commons.hpp"
#include "server/net/http/message.hpp"
#include "server/net/session/exchange.hpp"

namespace ballworld::server::net {

/// The HTTP API and the pages, for one network thread.
class Routes {
 public:
  Routes(Commons& commons, Exchange& exchange) : commons_(commons), exchange_(exchange) {}

  /// Calls `respond` once, now or later. `request` is not used after this returns.
  void handle(Request request, Respond respond);
  /// Counts a refusal, and makes its response.
  Response refusal(const protocol::Error& error);

 private:
  void handle_api(const Request& request, Target target, const Respond& respond);
  void run_command(const Request& request, const Respond& respond);
  void stream_results(Query query, const Respond& respond);
  Response wrong_method(const std::string& allowed);

  Commons& commons_;
  Exchange& exchange_;
};

}  // namespace ballworld::server::net
