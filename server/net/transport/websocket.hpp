#pragma once

#include <boost/beast/http/message.hpp>
#include <boost/beast/http/string_body.hpp>

#include <string>

#include "server/net/session/room.hpp"
#include "server/net/transport/sockets.hpp"

namespace ballworld::server::net {

using WireRequest = boost::beast::http::request<boost::beast::http::string_body>;

/// Answers an upgrade request, and runs the session to its end.
void serve_websocket(Admitted connection, const WireRequest& upgrade, std::string address,
                     Room& room);

}  // namespace ballworld::server::net
