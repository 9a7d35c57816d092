#include "clients/load/socket.hpp"

#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/epoll.h>
#include <unistd.h>

#include <boost/url/parse.hpp>
#include <boost/url/url_view.hpp>

#include <array>
#include <cerrno>
#include <cstring>
#include <stdexcept>
#include <system_error>
#include <utility>

namespace ballworld::load {
namespace {

// RFC 6455, section 5.2.
constexpr std::uint8_t kText = 0x1;
constexpr std::uint8_t kBinary = 0x2;
constexpr std::uint8_t kClose = 0x8;
constexpr std::uint8_t kPing = 0x9;
constexpr std::uint8_t kPong = 0xa;

std::uint64_t read_big_endian(std::string_view bytes) {
  std::uint64_t value = 0;
  for (const char byte : bytes) {
    value = value << 8 | static_cast<std::uint8_t>(byte);
  }
  return value;
}

}  // namespace

Server::Server(const std::string& url) {
  const auto parsed = boost::urls::parse_uri(url);
  if (!parsed || (parsed->scheme() != "http" && parsed->scheme() != "ws")) {
    throw std::runtime_error("the link must be like http://127.0.0.1:8080/, not '" + url + "'");
  }
  const std::string port = parsed->has_port() ? std::string(parsed->port()) : "80";
  const addrinfo hints{.ai_socktype = SOCK_STREAM};
  addrinfo* found = nullptr;
  if (const int error = getaddrinfo(parsed->host_address().c_str(), port.c_str(), &hints, &found)) {
    throw std::runtime_error("cannot find " + parsed->host_address() + ": " + gai_strerror(error));
  }
  address_size = found->ai_addrlen;
  std::memcpy(&address, found->ai_addr, address_size);
  freeaddrinfo(found);

  std::string path(parsed->encoded_path());
  path += path.ends_with("/ws") ? "" : path.ends_with('/') ? "ws" : "/ws";
  upgrade_request = "GET " + path +
                    " HTTP/1.1\r\nHost: " + std::string(parsed->encoded_host_and_port()) +
                    "\r\nConnection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13"
                    "\r\nSec-WebSocket-Key: YmFsbHdvcmxkLWxvYWQuLg==\r\n\r\n";
}

Socket::Socket(const Server& server, int epoll, std::uint64_t key, std::string hello)
    : descriptor_(socket(server.address.ss_family, SOCK_STREAM | SOCK_NONBLOCK, 0)),
      unsent_(server.upgrade_request),
      hello_(std::move(hello)) {
  if (descriptor_ < 0) {
    throw std::system_error(errno, std::generic_category(), "cannot open another socket");
  }
  const int on = 1;
  setsockopt(descriptor_, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
  if (connect(descriptor_, reinterpret_cast<const sockaddr*>(&server.address),
              server.address_size) != 0 &&
      errno != EINPROGRESS) {
    fault_ = std::strerror(errno);
  }
  epoll_event interest{EPOLLIN | EPOLLOUT | EPOLLRDHUP | EPOLLET, {.u64 = key}};
  epoll_ctl(epoll, EPOLL_CTL_ADD, descriptor_, &interest);
}

Socket::~Socket() {
  close(descriptor_);
}

void Socket::send(std::string_view text) {
  send_frame(kText, text);
}

void Socket::send_frame(std::uint8_t opcode, std::string_view payload) {
  unsent_ += static_cast<char>(0x80 | opcode);
  if (payload.size() < 126) {
    unsent_ += static_cast<char>(0x80 | payload.size());
  } else {
    unsent_ += {static_cast<char>(0x80 | 126), static_cast<char>(payload.size() >> 8),
                static_cast<char>(payload.size())};
  }
  unsent_.append(4, '\0');  // the mask guards against a page's scripts, and here there are none
  unsent_ += payload;
  flush();
}

void Socket::flush() {
  const auto sent = ::send(descriptor_, unsent_.data(), unsent_.size(), MSG_NOSIGNAL);
  if (sent >= 0) {
    unsent_.erase(0, sent);
  } else if (errno != EAGAIN && fault_.empty()) {
    fault_ = std::strerror(errno);
  }
}

std::optional<std::size_t> Socket::on_ready(std::uint32_t events, const OnMessage& on_message) {
  if (!unsent_.empty()) {
    flush();
  }
  static std::array<char, 256 << 10> buffer;
  std::size_t total = 0;
  while (fault_.empty()) {
    const auto size = recv(descriptor_, buffer.data(), buffer.size(), 0);
    if (size <= 0) {
      fault_ = size == 0 ? "closed by the server" : errno == EAGAIN ? "" : std::strerror(errno);
      break;
    }
    total += size;
    std::string_view input(buffer.data(), size);
    const bool continued = !unread_.empty();
    if (continued) {
      input = unread_ += input;
    }
    if (!upgraded_) {
      read_handshake(input);
    }
    if (upgraded_) {
      read_frames(input, on_message);
    }
    if (continued) {
      unread_.erase(0, unread_.size() - input.size());
    } else {
      unread_ = input;
    }
    if (static_cast<std::size_t>(size) < buffer.size() && (events & EPOLLRDHUP) == 0) {
      break;
    }
  }
  return fault_.empty() ? std::optional(total) : std::nullopt;
}

void Socket::read_handshake(std::string_view& input) {
  const std::size_t end = input.find("\r\n\r\n");
  if (end == std::string_view::npos) {
    return;
  }
  upgraded_ = input.starts_with("HTTP/1.1 101");
  if (!upgraded_) {
    fault_ = input.substr(0, input.find('\r'));
    return;
  }
  input.remove_prefix(end + 4);
  send(std::exchange(hello_, {}));
}

void Socket::read_frames(std::string_view& input, const OnMessage& on_message) {
  while (input.size() >= 2 && fault_.empty()) {
    const std::uint8_t opcode = input[0] & 0xf;
    const std::size_t short_size = input[1] & 0x7f;
    const std::size_t extra = short_size == 127 ? 8 : short_size == 126 ? 2 : 0;
    const std::size_t size = extra == 0 ? short_size : read_big_endian(input.substr(2, extra));
    if (input.size() < 2 + extra || input.size() - 2 - extra < size) {
      return;
    }
    const std::string_view payload = input.substr(2 + extra, size);
    input.remove_prefix(2 + extra + size);
    if (opcode == kText || opcode == kBinary) {
      on_message(payload, opcode == kBinary);
    } else if (opcode == kPing) {
      send_frame(kPong, payload);
    } else if (opcode == kClose) {
      fault_ = "closed with code " + std::to_string(read_big_endian(payload.substr(0, 2)));
    }
  }
}

}  // namespace ballworld::load
