#pragma once

#include <cstdint>
#include <functional>
#include <unordered_map>

#include "server/ports.hpp"

namespace ballworld::server::net {

/// Runs a task on a network thread, or drops it once that has stopped. Any thread may call it.
using Post = std::function<void(std::function<void()>)>;

/// One network thread's commands and queries, until each has its outcome back on that thread.
class Exchange {
 public:
  using OnReply = std::function<void(const Reply&)>;
  using OnAnswer = std::function<void(protocol::Result<Answer>)>;

  Exchange(Ports ports, std::uint64_t gateway, unsigned thread, Post post);

  /// Calls `done` once, which for a refusal may be before it returns.
  void submit(Submission submission, OnReply done);
  /// Calls `done` once, later.
  void ask(Query query, OnAnswer done);
  /// Hands out the update's replies.
  void settle(const Update& update);
  /// Drops every callback.
  void clear();

 private:
  Ports ports_;
  std::uint64_t gateway_;
  Post post_;
  std::uint64_t ticket_;
  std::unordered_map<std::uint64_t, OnReply> commands_;
  std::unordered_map<std::uint64_t, OnAnswer> queries_;
};

}  // namespace ballworld::server::net
