#pragma once

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <thread>

#include "server/game/authority.hpp"
#include "server/game/query_lanes.hpp"

namespace ballworld::server::game {

Now real_time();

/// Drives an authority in real time: one thread ticks, one commits, and others answer queries.
class Runner {
 public:
  explicit Runner(Authority& authority) : authority_(authority), queries_(authority) {}
  ~Runner() { stop(); }

  Ports ports() { return {authority_.commands(), authority_.feed(), queries_}; }

  /// Starts the feed. Its first update is out by the time this returns.
  void start();
  /// Saves the world and sends the last update. From then on the ports only refuse.
  void stop();

 private:
  void tick();
  void commit();

  Authority& authority_;
  QueryLanes queries_;
  std::atomic<bool> stopping_ = false;
  std::mutex mutex_;
  std::condition_variable wake_;
  bool turned_ = false;  // since the last commit began
  std::thread ticker_;
  std::thread committer_;
};

}  // namespace ballworld::server::game
