#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>

#include "server/net/limits.hpp"
#include "server/ports.hpp"

namespace ballworld::server::net {

/// The figures behind /metrics, /healthz and api/stats. Any thread may use it.
class Metrics {
 public:
  Metrics();
  ~Metrics();

  void note_turn(const TickStats& stats, Time now);
  void note_sent(std::uint64_t bytes, std::uint64_t snapshots);
  void note_refusal(protocol::ErrorCode code);
  void note_slowdown();
  /// Counts a refusal, and returns it as an `error` message.
  std::string refuse(const protocol::Error& error, const std::optional<std::string>& id = {});

  [[nodiscard]] bool healthy(Time now) const;
  [[nodiscard]] std::string prometheus_text(std::size_t viewers) const;
  [[nodiscard]] std::string stats_json(std::size_t viewers) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace ballworld::server::net
