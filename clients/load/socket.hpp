#pragma once

#include <sys/socket.h>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace ballworld::load {

struct Server {
  /// Resolves a link, or throws.
  explicit Server(const std::string& url);

  sockaddr_storage address{};
  socklen_t address_size = 0;
  std::string upgrade_request;
};

/// The client's end of a WebSocket, cut down to one `recv` for each wake-up. A general library
/// costs more per message than the server does, and the swarm would then measure itself.
class Socket {
 public:
  using OnMessage = std::function<void(std::string_view payload, bool binary)>;

  /// Connects, registers with `epoll` under `key`, and sends `hello` once upgraded.
  Socket(const Server& server, int epoll, std::uint64_t key, std::string hello);
  Socket(const Socket&) = delete;
  Socket& operator=(const Socket&) = delete;
  ~Socket();

  void send(std::string_view text);
  /// Handles epoll's `events`. Returns the bytes read, or nothing once the connection has ended.
  std::optional<std::size_t> on_ready(std::uint32_t events, const OnMessage& on_message);

  /// Why it ended.
  [[nodiscard]] const std::string& fault() const { return fault_; }

 private:
  void send_frame(std::uint8_t opcode, std::string_view payload);
  void flush();
  /// These take what they have used off the front of `input`.
  void read_handshake(std::string_view& input);
  void read_frames(std::string_view& input, const OnMessage& on_message);

  int descriptor_;
  bool upgraded_ = false;
  std::string unread_;
  std::string unsent_;
  std::string hello_;
  std::string fault_;
};

}  // namespace ballworld::load
