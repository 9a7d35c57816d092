#pragma once

#include <boost/asio/basic_stream_socket.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/steady_timer.hpp>

#include "server/net/limits.hpp"
#include "server/net/quota.hpp"

namespace ballworld::server::net {

namespace asio = boost::asio;
using SystemError = boost::system::error_code;

// Each connection stays on one thread, so it needs neither a strand nor a type-erased executor.
using Executor = asio::io_context::executor_type;
using Socket = asio::basic_stream_socket<asio::ip::tcp, Executor>;
using Timer = asio::basic_waitable_timer<Clock, asio::wait_traits<Clock>, Executor>;

/// An accepted socket, and its place among the connections.
struct Admitted {
  Socket socket;
  Quota::Place place;
};

}  // namespace ballworld::server::net
