#include "server/net/metrics.hpp"

#include <fmt/format.h>
#include <prometheus/counter.h>
#include <prometheus/gauge.h>
#include <prometheus/histogram.h>
#include <prometheus/registry.h>
#include <prometheus/text_serializer.h>

#include <mutex>

namespace ballworld::server::net {

struct Metrics::State {
  prometheus::Family<prometheus::Counter>& counters(const std::string& name, const char* help) {
    return prometheus::BuildCounter().Name("ballworld_" + name).Help(help).Register(registry);
  }
  prometheus::Counter& counter(const std::string& name, const char* help) {
    return counters(name, help).Add({});
  }
  prometheus::Gauge& gauge(const std::string& name, const char* help) {
    return prometheus::BuildGauge().Name("ballworld_" + name).Help(help).Register(registry).Add({});
  }
  prometheus::Histogram& timing(const std::string& name, const char* help) {
    const prometheus::Histogram::BucketBoundaries bounds{0.00025, 0.0005, 0.001, 0.002, 0.004,
                                                         0.008,   0.0167, 0.033, 0.1,   1};
    auto& family =
        prometheus::BuildHistogram().Name("ballworld_" + name).Help(help).Register(registry);
    return family.Add({}, bounds);
  }

  prometheus::Registry registry;
  prometheus::Histogram& duration = timing("tick_duration_seconds", "Time that a tick took");
  prometheus::Histogram& lateness = timing("tick_lateness_seconds", "How late a tick began");
  prometheus::Counter& skipped = counter("skipped_ticks_total", "Ticks not caught up");
  prometheus::Gauge& balls = gauge("balls", "Balls in the world");
  prometheus::Gauge& viewers = gauge("viewers", "WebSocket clients of this process");
  prometheus::Gauge& queue_depth = gauge("queue_depth", "Commands waiting for a tick");
  prometheus::Counter& bytes = counter("sent_bytes_total", "Bytes sent on WebSockets");
  prometheus::Counter& snapshots = counter("sent_snapshots_total", "Snapshots sent to viewers");
  prometheus::Counter& slowdowns = counter("slowdowns_total", "Times that a viewer fell behind");
  prometheus::Family<prometheus::Counter>& refusals = counters("refusals_total", "Errors by code");

  mutable std::mutex mutex;
  TickStats latest{.healthy = false};
  Time latest_time;

  struct {
    Time start;
    double bytes_at_start = 0;
    double tick_seconds = 0;
    unsigned turns = 0;
  } second;
  double tick_ms = 0;  // these two are over the last whole second
  double bytes_per_second = 0;
};

Metrics::Metrics() : state_(std::make_unique<State>()) {}
Metrics::~Metrics() = default;

void Metrics::note_turn(const TickStats& stats, Time now) {
  State& state = *state_;
  state.duration.Observe(stats.duration_seconds);
  state.lateness.Observe(stats.lateness_seconds);
  state.balls.Set(static_cast<double>(stats.balls));
  state.queue_depth.Set(stats.queue_depth);

  const std::lock_guard lock(state.mutex);
  if (stats.skipped_ticks > state.latest.skipped_ticks) {
    state.skipped.Increment(static_cast<double>(stats.skipped_ticks - state.latest.skipped_ticks));
  }
  state.latest = stats;
  state.latest_time = now;
  state.second.tick_seconds += stats.duration_seconds;
  ++state.second.turns;
  if (const std::chrono::duration<double> span = now - state.second.start; span >= seconds(1)) {
    const double bytes = state.bytes.Value();
    state.tick_ms = 1000 * state.second.tick_seconds / state.second.turns;
    state.bytes_per_second = (bytes - state.second.bytes_at_start) / span.count();
    state.second = {now, bytes};
  }
}

void Metrics::note_sent(std::uint64_t bytes, std::uint64_t snapshots) {
  state_->bytes.Increment(static_cast<double>(bytes));
  state_->snapshots.Increment(static_cast<double>(snapshots));
}

void Metrics::note_refusal(protocol::ErrorCode code) {
  state_->refusals.Add({{"code", std::string(protocol::name_of(code))}}).Increment();
}

void Metrics::note_slowdown() {
  state_->slowdowns.Increment();
}

std::string Metrics::refuse(const protocol::Error& error, const std::optional<std::string>& id) {
  note_refusal(error.code);
  return protocol::error_message(error, id);
}

bool Metrics::healthy(Time now) const {
  const std::lock_guard lock(state_->mutex);
  return state_->latest.healthy && now - state_->latest_time < kFeedDeadline;
}

std::string Metrics::prometheus_text(std::size_t viewers) const {
  state_->viewers.Set(static_cast<double>(viewers));
  return prometheus::TextSerializer().Serialize(state_->registry.Collect());
}

std::string Metrics::stats_json(std::size_t viewers) const {
  const std::lock_guard lock(state_->mutex);
  return fmt::format(
      R"({{"tick_ms":{:.3f},"skipped_ticks":{},"viewers":{},"balls":{},"bytes_per_second":{:.0f}}})",
      state_->tick_ms, state_->latest.skipped_ticks, viewers, state_->latest.balls,
      state_->bytes_per_second);
}

}  // namespace ballworld::server::net
