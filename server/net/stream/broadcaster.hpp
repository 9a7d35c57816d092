#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

#include "server/net/stream/channels.hpp"
#include "server/net/stream/edition.hpp"

namespace ballworld::server::net {

/// Turns the feed's updates into editions, on a thread of its own, so that encoding delays neither
/// the tick nor any socket.
class Broadcaster {
 public:
  /// Both functions are called from that thread.
  Broadcaster(std::function<Demands()> demands, std::function<void(const EditionPtr&)> publish);
  ~Broadcaster() { stop(); }

  void push(const UpdatePtr& update);
  /// Publishes what is queued. Later updates are ignored.
  void stop();

 private:
  void run();
  void publish_update(const UpdatePtr& update, bool latest);

  std::function<Demands()> demands_;
  std::function<void(const EditionPtr&)> publish_;

  std::mutex mutex_;
  std::condition_variable wake_;
  std::vector<UpdatePtr> queue_;
  bool stopped_ = false;

  Snapshot snapshot_;
  std::uint64_t turn_ = 0;
  std::vector<BinaryChannel> binary_;
  std::vector<JsonChannel> json_;
  std::thread thread_;
};

}  // namespace ballworld::server::net
