#pragma once

#include <cstddef>

#include "server/net/address.hpp"
#include "server/net/http/routes.hpp"
#include "server/net/session/room.hpp"
#include "server/net/transport/sockets.hpp"
#include "server/net/transport/unread_responses.hpp"

namespace ballworld::server::net {

/// What the connections of one thread are served with.
struct Services {
  Room& room;
  Routes routes;
  std::size_t requests_in_progress = 0;
  UnreadResponses unread{};
};

/// Answers requests until the client leaves, misses a deadline, or upgrades to a WebSocket.
void serve_http(Admitted connection, const IpAddress& peer, Services& services);

}  // namespace ballworld::server::net
