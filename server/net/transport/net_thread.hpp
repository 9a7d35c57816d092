#pragma once

#include <memory>
#include <optional>
#include <thread>

#include "server/net/session/room.hpp"
#include "server/net/transport/http_connection.hpp"
#include "server/net/transport/sockets.hpp"

namespace ballworld::server::net {

/// One event loop, with the connections that it was dealt. Its methods are for other threads.
class NetThread {
 public:
  NetThread(Commons& commons, Ports ports, unsigned index);
  NetThread(const NetThread&) = delete;
  NetThread& operator=(const NetThread&) = delete;
  ~NetThread();

  [[nodiscard]] Executor executor() { return context_->get_executor(); }
  Room& room() { return room_; }

  /// Takes over a socket of this thread's executor.
  void adopt(Admitted connection, const IpAddress& peer);
  /// Closes the WebSockets, and ends the loop once all is sent or `deadline` has come.
  void begin_stop(Time deadline);

 private:
  struct Door;

  void do_chores();
  void stop_when_done(Time deadline);

  std::shared_ptr<Door> door_;
  Room room_;
  Services services_;
  std::optional<asio::io_context> context_{1};  // its handlers own connections, which use the room
  std::optional<Timer> timer_;
  std::thread thread_;
};

}  // namespace ballworld::server::net
