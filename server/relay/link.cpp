#include "server/relay/link.hpp"

#include <spdlog/spdlog.h>

#include "server/relay/pieces.hpp"

namespace ballworld::server::relay {
namespace {

constexpr auto kTendInterval = std::chrono::milliseconds(100);
constexpr auto kReconnectInterval = std::chrono::milliseconds(250);
constexpr auto kLongestBacklog = std::chrono::seconds(1);
constexpr std::size_t kMaxOutboxBytes = std::size_t{64} << 20;

}  // namespace

Link::Link(NatsOptions options, std::string subject)
    : options_(std::move(options)), subject_(std::move(subject)) {
  try {
    connect();
  } catch (const Unreachable& error) {
    report(error.what());
  }
}

void Link::start(Handlers handlers) {
  sending_ = std::jthread([this](const std::stop_token& stop) { send_until(stop); });
  receiving_ = std::jthread([this, handlers = std::move(handlers)](const std::stop_token& stop) {
    receive_until(stop, handlers);
  });
}

void Link::stop() {
  receiving_.request_stop();
  sending_ = {};
  receiving_ = {};
  connected_ = false;
}

void Link::publish(const std::string& subject, std::string_view message) {
  const std::shared_ptr<Connection> nats = connection();
  if (!nats || !nats->open()) return;
  split_message(message, {sender_, ++messages_sent_}, nats->max_bytes(),
                [&](std::string_view piece) { return nats->publish(subject, piece); });
}

bool Link::post(std::string subject, std::string message) {
  {
    const std::scoped_lock lock(mutex_);
    if (!connected_ || outbox_bytes_ > kMaxOutboxBytes) return false;
    outbox_bytes_ += message.size();
    outbox_.emplace_back(std::move(subject), std::move(message));
  }
  posted_.notify_one();
  return true;
}

void Link::connect() {
  auto nats = std::make_shared<Connection>(options_, subject_);
  spdlog::info("listening on NATS to {}", subject_);
  last_problem_.clear();
  const std::scoped_lock lock(mutex_);
  connection_.swap(nats);
  connected_ = true;
}

void Link::reconnect() {
  if (connected_.exchange(false)) report("the connection to NATS was lost");
  try {
    connect();
  } catch (const std::runtime_error& error) {
    report(error.what());
  }
}

std::shared_ptr<Connection> Link::connection() {
  const std::scoped_lock lock(mutex_);
  return connection_;
}

void Link::report(const std::string& problem) {
  if (std::exchange(last_problem_, problem) != problem) spdlog::warn("{} ({})", problem, subject_);
}

void Link::receive_until(const std::stop_token& stop, const Handlers& handlers) {
  Joiner joiner;
  Clock::time_point next_tend;
  Clock::time_point next_attempt;
  Clock::time_point caught_up = Clock::now();
  while (!stop.stop_requested()) {
    const std::shared_ptr<Connection> nats = connection();
    if (Clock::now() >= next_tend) {
      if (connected_ && nats->denied())
        report("NATS does not permit this user the world's subjects");
      handlers.tend();
      next_tend = Clock::now() + kTendInterval;
    }
    const std::optional<std::string> piece = nats ? nats->receive(kTendInterval) : std::nullopt;
    const Clock::time_point now = Clock::now();
    if (!piece || !nats->has_backlog()) caught_up = now;
    if (piece) {
      const auto message = joiner.add(*piece, now);
      if (!message) report(message.error().message);
      if (message && *message) handlers.receive(**message, now - caught_up > kLongestBacklog);
    } else if (!nats || !nats->open()) {
      if (now < next_attempt) {
        std::this_thread::sleep_until(std::min(next_attempt, next_tend));
        continue;
      }
      reconnect();
      next_attempt = Clock::now() + kReconnectInterval;
    }
  }
}

void Link::send_until(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  while (posted_.wait(lock, stop, [this] { return !outbox_.empty(); })) {
    const auto [subject, message] = std::move(outbox_.front());
    outbox_.pop_front();
    outbox_bytes_ -= message.size();
    lock.unlock();
    publish(subject, message);
    lock.lock();
  }
}

}  // namespace ballworld::server::relay
