#include "clients/load/report.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

namespace ballworld::load {
namespace {

constexpr double kBucketsPerMs = 20;
constexpr double kLongestBucketMs = 30'000;

std::string timings_row(std::string_view name, const Timings& timings) {
  if (timings.count() == 0) {
    return "";
  }
  return fmt::format("\n{:<20}{:>9.1f}{:>9.1f}{:>9.1f}{:>9.1f}{:>11}", name,
                     timings.percentile_ms(0.5), timings.percentile_ms(0.9),
                     timings.percentile_ms(0.99), timings.percentile_ms(1), timings.count());
}

nlohmann::ordered_json timings_json(const Timings& timings) {
  return {{"count", timings.count()},
          {"p50", timings.percentile_ms(0.5)},
          {"p90", timings.percentile_ms(0.9)},
          {"p99", timings.percentile_ms(0.99)},
          {"max", timings.percentile_ms(1)}};
}

}  // namespace

void Timings::add(Clock::duration duration) {
  const double ms = std::max(0.0, 1000 * Seconds(duration).count());
  const auto bucket = static_cast<std::size_t>(std::min(ms, kLongestBucketMs) * kBucketsPerMs);
  buckets_.resize(std::max(buckets_.size(), bucket + 1));
  ++buckets_[bucket];
  ++count_;
  max_ms_ = std::max(max_ms_, ms);
}

double Timings::percentile_ms(double share) const {
  const double wanted = std::ceil(share * static_cast<double>(count_));
  double seen = 0;
  for (std::size_t bucket = 0; bucket + 1 < buckets_.size(); ++bucket) {
    seen += static_cast<double>(buckets_[bucket]);
    if (seen >= wanted) {
      return static_cast<double>(bucket + 1) / kBucketsPerMs;
    }
  }
  return max_ms_;
}

std::string Report::text() const {
  const auto rate = [this](std::uint64_t count) {
    return static_cast<double>(count) / std::max(measured.seconds, 1e-9);
  };
  std::string refusals;
  for (const auto& [code, count] : measured.refusals) {
    refusals += fmt::format(", {} {}", count, code);
  }
  return fmt::format("connections  {} of {} joined in {:.2f} s, {} lost\n", joined, connections,
                     join_seconds, measured.lost_connections) +
         fmt::format("received     {:.0f} snapshots/s and {:.3f} MB/s for {:.1f} s\n",
                     rate(measured.snapshots), rate(measured.bytes) / 1e6, measured.seconds) +
         fmt::format("commands     {} sent, {} acknowledged{}, {} unanswered\n", measured.commands,
                     measured.ack.count(), refusals, unanswered) +
         fmt::format("results      {} landings, {} raffle entries\n", measured.landings,
                     raffle_entries) +
         fmt::format("checks       {} comparisons, {} disagreements, {} decode errors\n\n",
                     comparisons, disagreements, decode_errors) +
         fmt::format("{:<20}{:>9}{:>9}{:>9}{:>9}{:>11}", "ms", "p50", "p90", "p99", "max",
                     "count") +
         timings_row("connect to welcome", join) +
         timings_row("snapshot gap", measured.snapshot_gap) +
         timings_row("command to ack", measured.ack) +
         timings_row("command to visible", measured.visible);
}

std::string Report::json() const {
  return nlohmann::ordered_json{{"connections", connections},
                                {"joined", joined},
                                {"join_seconds", join_seconds},
                                {"lost_connections", measured.lost_connections},
                                {"seconds", measured.seconds},
                                {"snapshots", measured.snapshots},
                                {"bytes", measured.bytes},
                                {"commands", measured.commands},
                                {"acks", measured.ack.count()},
                                {"refusals", measured.refusals},
                                {"unanswered", unanswered},
                                {"landings", measured.landings},
                                {"raffle_entries", raffle_entries},
                                {"comparisons", comparisons},
                                {"disagreements", disagreements},
                                {"decode_errors", decode_errors},
                                {"join_ms", timings_json(join)},
                                {"snapshot_gap_ms", timings_json(measured.snapshot_gap)},
                                {"ack_ms", timings_json(measured.ack)},
                                {"visible_ms", timings_json(measured.visible)}}
      .dump();
}

}  // namespace ballworld::load
