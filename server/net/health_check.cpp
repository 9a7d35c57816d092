#include "server/net/health_check.hpp"

#include <boost/asio/connect.hpp>
#include <boost/asio/read_until.hpp>
#include <boost/asio/write.hpp>

#include "server/net/address.hpp"
#include "server/net/transport/sockets.hpp"
#include "server/net/url.hpp"

namespace ballworld::server::net {

std::optional<std::string> find_health_fault(const std::string& listen) {
  constexpr seconds kPatience{3};
  constexpr std::size_t kMaxStatusLineBytes = 1024;
  constexpr std::string_view kRequest = "GET /healthz HTTP/1.0\r\n\r\n";

  Url address = parse_listen(listen);
  if (const auto ip = parse_ip(address.host); ip && ip->is_unspecified()) {
    address.host = "127.0.0.1";
  }
  asio::io_context context;
  SystemError failure;
  const auto found =
      asio::ip::tcp::resolver(context).resolve(address.host, std::to_string(*address.port),
                                               asio::ip::tcp::resolver::numeric_service, failure);
  Socket socket(context.get_executor());
  std::string response;
  const auto on_connect = [&](SystemError error, const auto& /*endpoint*/) {
    failure = error;
    if (!error) {
      asio::write(socket, asio::buffer(kRequest), failure);
      asio::async_read_until(socket, asio::dynamic_buffer(response, kMaxStatusLineBytes), '\r',
                             [&](SystemError unread, std::size_t /*size*/) { failure = unread; });
    }
  };
  if (!failure) {
    asio::async_connect(socket, found, on_connect);
    context.run_for(kPatience);
  }

  if (failure || response.empty()) {
    return "no answer from " + address.authority() + (failure ? ": " + failure.message() : "");
  }
  if (!response.starts_with("HTTP/1.0 200 ")) {
    return address.authority() + " answered " + response.substr(0, response.find('\r'));
  }
  return std::nullopt;
}

}  // namespace ballworld::server::net
