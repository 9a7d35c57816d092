#include "server/net/transport/listener.hpp"

#include <netinet/tcp.h>
#include <spdlog/spdlog.h>

#include <array>
#include <utility>

#include "server/usage_error.hpp"

namespace ballworld::server::net {
namespace {

constexpr milliseconds kRestAfterFailure{50};
constexpr seconds kWarningInterval{10};
constexpr int kListenBacklog = 65'535;  // the kernel lowers it to net.core.somaxconn

}  // namespace

Listener::Listener(asio::io_context& context, const std::string& listen)
    : acceptor_(context.get_executor()), rest_(context.get_executor()) {
  const Url address = parse_listen(listen);
  try {
    using asio::ip::tcp;
    const auto found = tcp::resolver(context).resolve(address.host, std::to_string(*address.port),
                                                      tcp::resolver::numeric_service);
    const tcp::endpoint endpoint = *found.begin();
    acceptor_.open(endpoint.protocol());
    acceptor_.set_option(tcp::acceptor::reuse_address(true));
    acceptor_.bind(endpoint);
    acceptor_.listen(kListenBacklog);
  } catch (const boost::system::system_error& error) {
    throw UsageError("cannot listen on " + listen + ": " + error.code().message());
  }
}

Url Listener::bound() const {
  const auto endpoint = acceptor_.local_endpoint();
  return {"http", endpoint.address().to_string(), endpoint.port(), "/"};
}

void Listener::start(Commons& commons, std::span<const std::unique_ptr<NetThread>> threads) {
  commons_ = &commons;
  threads_ = threads;
  accept();
}

void Listener::close() {
  SystemError ignored;
  std::ignore = acceptor_.close(ignored);
  rest_.cancel();
}

void Listener::accept() {
  NetThread& thread = *threads_[accepted_++ % threads_.size()];
  acceptor_.async_accept(thread.executor(), peer_,
                         [this, &thread](SystemError error, Socket socket) {
                           if (!acceptor_.is_open()) {
                             return;
                           }
                           if (!error) {
                             admit(std::move(socket), thread);
                             accept();
                             return;
                           }
                           // Out of descriptors, most likely. The connection stays queued, so
                           // trying at once would spin.
                           if (Clock::now() >= next_warning_) {
                             next_warning_ = Clock::now() + kWarningInterval;
                             spdlog::warn("cannot accept connections for now: {}", error.message());
                           }
                           rest_.expires_after(kRestAfterFailure);
                           rest_.async_wait([this](SystemError /*cancelled*/) {
                             if (acceptor_.is_open()) {
                               accept();
                             }
                           });
                         });
}

void Listener::admit(Socket socket, NetThread& thread) {
  const IpAddress peer = parse_ip(peer_.address().to_string()).value_or(IpAddress{});
  SystemError ignored;
  if (auto place = commons_->sockets.admit(peer.client_key())) {
    std::ignore = socket.set_option(asio::ip::tcp::no_delay(true), ignored);
    // Without this the kernel would hide megabytes for a client that has stopped reading.
    setsockopt(socket.native_handle(), IPPROTO_TCP, TCP_NOTSENT_LOWAT, &kKernelUnsentBytes,
               sizeof kKernelUnsentBytes);
    thread.adopt({std::move(socket), std::move(place)}, peer);
    return;
  }
  const std::string body = commons_->metrics.refuse(
      {protocol::ErrorCode::server_full, "the server has all the connections that it can take"});
  const std::string response = fmt::format(
      "HTTP/1.1 503 Service Unavailable\r\nContent-Type: application/json\r\nRetry-After: 1\r\n"
      "Connection: close\r\nContent-Length: {}\r\n\r\n{}",
      body.size(), body);
  std::ignore = socket.non_blocking(true, ignored);
  socket.write_some(asio::buffer(response), ignored);
  std::ignore = socket.shutdown(Socket::shutdown_send, ignored);
  std::array<char, 4096> request;  // left unread, it would turn the close into a reset
  socket.read_some(asio::buffer(request), ignored);
}

}  // namespace ballworld::server::net
