#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "server/net/limits.hpp"
#include "server/net/stream/parcel.hpp"

namespace ballworld::server::net {

/// What the outboxes of one thread have sent, and the memory that their backlogs keep alive.
struct Traffic {
  std::uint64_t sent_bytes = 0;
  std::size_t backlog_bytes = 0;  // a shared text counts once
  std::unordered_map<const std::string*, std::size_t> holders;
};

/// All writing to one non-blocking socket. What the kernel does not take at once waits here.
class Outbox {
 public:
  Outbox(int descriptor, Traffic& traffic) : descriptor_(descriptor), traffic_(traffic) {}
  Outbox(const Outbox&) = delete;
  Outbox& operator=(const Outbox&) = delete;
  ~Outbox() { abandon(); }

  void send(const Parcel& parcel, Time now);
  /// Writes what the kernel will take of the backlog.
  void flush();
  /// Nothing may follow a close frame.
  void seal() { sealed_ = true; }
  /// Forgets the backlog, and never touches the socket again.
  void abandon();

  [[nodiscard]] std::size_t backlog_bytes() const { return backlog_bytes_; }
  [[nodiscard]] Time blocked_since() const { return blocked_since_; }

 private:
  void keep(SharedText text);
  void keep_copy(std::string_view bytes);
  void release_front(std::size_t count);
  std::size_t bytes_taken(std::ptrdiff_t result);

  int descriptor_;
  bool sealed_ = false;
  std::size_t backlog_bytes_ = 0;
  Traffic& traffic_;
  Time blocked_since_;
  std::size_t front_sent_ = 0;
  std::vector<SharedText> backlog_;
};

}  // namespace ballworld::server::net
