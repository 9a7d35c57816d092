#include "clients/load/swarm.hpp"

#include <fmt/format.h>
#include <sys/epoll.h>
#include <unistd.h>

#include <array>
#include <cstdio>
#include <deque>
#include <limits>
#include <stdexcept>
#include <utility>

#include "clients/load/bot.hpp"

namespace ballworld::load {
namespace {

using namespace std::chrono_literals;

constexpr auto kJoinPatience = 15s;  // since the last bot joined
constexpr auto kReplyPatience = 3s;
constexpr auto kReconnectDelay = 500ms;
constexpr auto kMemory = 30s;
constexpr double kNoEnd = std::numeric_limits<double>::infinity();

/// Says how many steps of something at a steady rate are due.
class Metronome {
 public:
  explicit Metronome(double per_second) : per_second_(per_second) {}

  std::size_t due(Time now) {
    if (start_ == Time()) {
      start_ = now;
    }
    const auto total = static_cast<std::size_t>(Seconds(now - start_).count() * per_second_);
    return total - std::exchange(done_, total);
  }

 private:
  double per_second_;
  Time start_;
  std::size_t done_ = 0;
};

class Swarm {
 public:
  Swarm(const Options& options, const std::function<bool()>& interrupted)
      : options_(options), interrupted_(interrupted), field_(options, epoll_create1(0)) {
    const std::size_t total = std::size_t{options.players} + options.viewers;
    bots_.reserve(total);
    for (std::size_t number = 0; number < total; ++number) {
      // Checkers are spread evenly, since a server writes to its first and last viewer far apart.
      const bool checks =
          (number + 1) * options.checkers / total > number * options.checkers / total;
      bots_.emplace_back(field_, number, number < options.players, checks);
    }
    field_.report.connections = total;
  }
  Swarm(const Swarm&) = delete;
  Swarm& operator=(const Swarm&) = delete;
  ~Swarm() { close(field_.epoll); }

  Report run() {
    Report& report = field_.report;
    join();
    play("warming up", options_.warmup_seconds);
    await_replies();  // or the warm-up's would be counted
    report.measured = {};
    const Time start = Clock::now();
    play("measuring", options_.seconds > 0 ? options_.seconds : kNoEnd);
    const Figures at_end{Seconds(Clock::now() - start).count(), report.measured.snapshots,
                         report.measured.bytes};

    announce("finishing");
    await_replies();
    announce("done");
    report.unanswered = unanswered();
    report.measured.seconds = at_end.seconds;
    report.measured.snapshots = at_end.snapshots;
    report.measured.bytes = at_end.bytes;
    return report;
  }

 private:
  void join() {
    announce("joining");
    Report& report = field_.report;
    Metronome joins(options_.join_rate);
    const Time start = Clock::now();
    Time progressed = start;
    std::size_t opened = 0;
    for (Time now = start;
         report.joined < bots_.size() && now - progressed < kJoinPatience && !interrupted_();) {
      std::size_t due = options_.join_rate > 0 ? joins.due(now) : bots_.size();
      for (; due > 0 && opened < bots_.size(); --due) {
        bots_[opened++].connect(Clock::now());
      }
      const std::size_t joined = report.joined;
      now = turn();
      progressed = report.joined > joined ? now : progressed;
    }
    report.join_seconds = Seconds(Clock::now() - start).count();
  }

  void play(std::string_view stage, double seconds) {
    announce(stage);
    const Time start = Clock::now();
    for (Time now = start; Seconds(now - start).count() < seconds && !interrupted_();
         now = turn()) {
      for (std::size_t due = drops_.due(now); due > 0 && options_.players > 0; --due) {
        bots_[dropper_++ % options_.players].drop(Clock::now());
      }
      for (std::size_t due = spawns_.due(now); due > 0 && options_.players > 0; --due) {
        bots_[spawner_++ % options_.players].spawn(Clock::now());
      }
      for (std::size_t due = churn_.due(now); due > 0 && !bots_.empty(); --due) {
        if (Bot& bot = bots_[field_.random() % bots_.size()]; bot.welcomed()) {
          bot.disconnect();
          bot.connect(now);
        }
      }
    }
  }

  void await_replies() {
    for (const Time end = Clock::now() + kReplyPatience; unanswered() > 0 && Clock::now() < end;) {
      turn();
    }
  }

  /// Serves the sockets for up to a millisecond, and returns the time.
  Time turn() {
    std::array<epoll_event, 256> ready;
    const int count = epoll_wait(field_.epoll, ready.data(), ready.size(), 1);
    for (int i = 0; i < count; ++i) {
      Bot& bot = bots_[ready[i].data.u64];
      if (const auto fault = bot.on_ready(ready[i].events)) {
        if (field_.report.joined == 0) {
          throw std::runtime_error("cannot join " + options_.url + ": " + *fault);
        }
        if (!bot.kicked()) {
          returning_.emplace_back(Clock::now() + kReconnectDelay, &bot);
        }
      }
    }
    const Time now = Clock::now();
    for (; !returning_.empty() && returning_.front().first <= now; returning_.pop_front()) {
      returning_.front().second->connect(now);
    }
    if (now >= next_second_) {
      next_second_ = now + 1s;
      field_.witness.forget_before(now - kMemory);
      show_progress();
    }
    return now;
  }

  [[nodiscard]] std::size_t unanswered() const {
    std::size_t total = 0;
    for (std::size_t number = 0; number < options_.players; ++number) {
      total += bots_[number].unanswered();
    }
    return total;
  }

  void announce(std::string_view stage) const {
    fmt::print(stderr, "{}{}\n", on_terminal_ ? "\r\x1b[K" : "", stage);
  }

  void show_progress() {
    const Figures& figures = field_.report.measured;
    const std::uint64_t before = std::exchange(snapshots_shown_, figures.snapshots);
    if (on_terminal_) {
      fmt::print(stderr, "\r\x1b[K{} of {} connected, {} snapshots/s, {} acks, p99 {:.0f} ms",
                 field_.connected, bots_.size(),
                 figures.snapshots - (before <= figures.snapshots ? before : 0),
                 figures.ack.count(), figures.ack.percentile_ms(0.99));
    }
  }

  const Options& options_;
  const std::function<bool()>& interrupted_;
  Field field_;
  std::vector<Bot> bots_;
  std::deque<std::pair<Time, Bot*>> returning_;
  Metronome drops_{options_.drops};
  Metronome spawns_{options_.spawns};
  Metronome churn_{options_.churn};
  std::size_t dropper_ = 0;
  std::size_t spawner_ = options_.players / 2;
  bool on_terminal_ = isatty(STDERR_FILENO) != 0;
  Time next_second_;
  std::uint64_t snapshots_shown_ = 0;
};

}  // namespace

Report run_swarm(const Options& options, const std::function<bool()>& interrupted) {
  return Swarm(options, interrupted).run();
}

}  // namespace ballworld::load
