#pragma once

#include <boost/asio/basic_socket_acceptor.hpp>

#include <memory>
#include <span>
#include <string>

#include "server/net/address.hpp"
#include "server/net/commons.hpp"
#include "server/net/transport/net_thread.hpp"
#include "server/net/transport/sockets.hpp"
#include "server/net/url.hpp"

namespace ballworld::server::net {

/// Accepts connections, and deals them to the network threads in turn.
class Listener {
 public:
  /// Binds the address, or throws `UsageError`.
  Listener(asio::io_context& context, const std::string& listen);

  /// The address and port that it really has.
  [[nodiscard]] Url bound() const;

  void start(Commons& commons, std::span<const std::unique_ptr<NetThread>> threads);
  void close();

 private:
  void accept();
  void admit(Socket socket, NetThread& thread);

  asio::basic_socket_acceptor<asio::ip::tcp, Executor> acceptor_;
  asio::ip::tcp::endpoint peer_;
  Timer rest_;
  Time next_warning_;
  Commons* commons_ = nullptr;
  std::span<const std::unique_ptr<NetThread>> threads_;
  std::size_t accepted_ = 0;
};

}  // namespace ballworld::server::net
