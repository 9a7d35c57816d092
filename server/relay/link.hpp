#pragma once

#include <atomic>
#include <condition_variable>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <thread>
#include <utility>

#include "server/relay/connection.hpp"
#include "server/relay/messages.hpp"

namespace ballworld::server::relay {

/// Messages of any size to and from NATS, each delivered at most once. It keeps reconnecting, and
/// what is sent meanwhile is lost.
class Link {
 public:
  /// Both are called on the link's receiving thread.
  struct Handlers {
    /// `behind`: messages have been waiting here for over a second without a break.
    std::function<void(std::string_view message, bool behind)> receive;
    /// About ten times a second, connected or not.
    std::function<void()> tend = [] {};
  };

  /// Subscribes to `subject`. Throws `UsageError` if NATS is there and will not have us.
  Link(NatsOptions options, std::string subject);
  ~Link() { stop(); }

  void start(Handlers handlers);
  /// Sends what is queued. No handler runs once it returns.
  void stop();

  [[nodiscard]] bool connected() const { return connected_; }
  /// Writes the message before it returns.
  void publish(const std::string& subject, std::string_view message);
  /// Queues the message and returns at once. False if it will not be sent.
  bool post(std::string subject, std::string message);

 private:
  void connect();
  void reconnect();
  std::shared_ptr<Connection> connection();
  void report(const std::string& problem);
  void receive_until(const std::stop_token& stop, const Handlers& handlers);
  void send_until(const std::stop_token& stop);

  NatsOptions options_;
  std::string subject_;
  RunId sender_ = new_run_id();
  std::atomic<std::uint64_t> messages_sent_ = 0;
  std::atomic<bool> connected_ = false;
  std::string last_problem_;

  std::mutex mutex_;
  std::condition_variable_any posted_;
  std::shared_ptr<Connection> connection_;
  std::deque<std::pair<std::string, std::string>> outbox_;
  std::size_t outbox_bytes_ = 0;

  std::jthread receiving_;
  std::jthread sending_;
};

}  // namespace ballworld::server::relay
