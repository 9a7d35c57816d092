// The floor for any server: one send() of ready bytes to each client, 30 times a second, and no
// reading. Usage: bench_bare_send MESSAGE_BYTES

#include <arpa/inet.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>

#include <array>
#include <chrono>
#include <cstdlib>
#include <iostream>
#include <string>
#include <vector>

#include "server/net/descriptors.hpp"
#include "server/net/limits.hpp"
#include "server/net/stream/parcel.hpp"

namespace net = ballworld::server::net;

namespace {

void send_parcel(int client, const net::Parcel& parcel) {
  send(client, parcel.copied().data(), parcel.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
}

int listen_on_loopback() {
  const int listener = socket(AF_INET, SOCK_STREAM, 0);
  const int on = 1;
  setsockopt(listener, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
  sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
  socklen_t size = sizeof address;
  auto* general = reinterpret_cast<sockaddr*>(&address);
  if (bind(listener, general, size) != 0 || listen(listener, SOMAXCONN) != 0 ||
      getsockname(listener, general, &size) != 0) {
    std::exit(EXIT_FAILURE);
  }
  std::cout << "http://127.0.0.1:" << ntohs(address.sin_port) << "/\n" << std::flush;
  return listener;
}

}  // namespace

int main(int argc, char** argv) {
  net::raise_descriptor_limit();
  net::Parcel greeting;
  greeting.append("HTTP/1.1 101 Switching Protocols\r\n\r\n");
  greeting.add_text(R"({"type":"welcome"})");
  net::Parcel snapshot;
  snapshot.add_frame(net::Opcode::binary, std::string(argc > 1 ? std::stoul(argv[1]) : 1000, 'x'));

  pollfd listener{listen_on_loopback(), POLLIN};
  std::vector<int> clients;
  for (net::Time due = net::Clock::now();;) {
    const auto wait = std::chrono::ceil<net::milliseconds>(due - net::Clock::now()).count();
    if (poll(&listener, 1, wait > 0 ? static_cast<int>(wait) : 0) > 0) {
      clients.push_back(accept(listener.fd, nullptr, nullptr));
      std::array<char, 1024> request;
      recv(clients.back(), request.data(), request.size(), 0);
      send_parcel(clients.back(), greeting);
    } else {
      due = std::max(due + std::chrono::microseconds(33'333), net::Clock::now());
      for (const int client : clients) {
        send_parcel(client, snapshot);
      }
    }
  }
}
