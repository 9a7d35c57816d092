#include "server/game/runner.hpp"

#include <pthread.h>
#include <spdlog/spdlog.h>

#include <chrono>

#include "server/game/pacer.hpp"

namespace ballworld::server::game {
namespace {

using Seconds = std::chrono::duration<double>;

constexpr Seconds kCommitRetry{0.25};

}  // namespace

Now real_time() {
  namespace chrono = std::chrono;
  const auto wall = chrono::system_clock::now().time_since_epoch();
  return {Seconds(chrono::steady_clock::now().time_since_epoch()).count(),
          chrono::duration_cast<chrono::milliseconds>(wall).count()};
}

void Runner::start() {
  authority_.commit();
  ticker_ = std::thread([this] { tick(); });
  committer_ = std::thread([this] { commit(); });
}

void Runner::tick() {
  pthread_setname_np(pthread_self(), "tick");
  Pacer pacer(real_time().seconds);
  while (!stopping_) {
    std::this_thread::sleep_for(Seconds(pacer.deadline() - real_time().seconds));
    const Now now = real_time();
    const double lateness = pacer.begin(now.seconds);
    authority_.turn(now, [&] {
      return TickStats{.duration_seconds = static_cast<float>(real_time().seconds - now.seconds),
                       .lateness_seconds = static_cast<float>(lateness),
                       .skipped_ticks = pacer.skipped()};
    });
    {
      const std::lock_guard lock(mutex_);
      turned_ = true;
    }
    wake_.notify_one();
  }
}

void Runner::commit() {
  pthread_setname_np(pthread_self(), "commit");
  while (!stopping_) {
    {
      std::unique_lock lock(mutex_);
      wake_.wait(lock, [&] { return std::exchange(turned_, false) || stopping_; });
    }
    if (!authority_.commit()) std::this_thread::sleep_for(kCommitRetry);
  }
}

void Runner::stop() {
  if (ticker_.joinable()) {
    {
      const std::lock_guard lock(mutex_);
      stopping_ = true;
    }
    wake_.notify_one();
    ticker_.join();
    committer_.join();
    authority_.stop(real_time());
    if (!authority_.commit()) spdlog::warn("the next start goes on from the last commit");
  }
  queries_.stop();
}

}  // namespace ballworld::server::game
