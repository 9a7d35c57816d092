#include "ballworld/sim/odds.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <utility>

#include "ballworld/sim/layout.hpp"
#include "protocol/text.hpp"
#include "server/input_files.hpp"
#include "server/print_result.hpp"
#include "server/subcommands.hpp"
#include "server/threads/workers.hpp"
#include "server/usage_error.hpp"

namespace ballworld::server {
namespace {

constexpr std::uint64_t kOddsBarLength = 36;

std::string odds_bar(std::uint64_t part, std::uint64_t whole) {
  const std::uint64_t length =
      ((part * kOddsBarLength) + (whole / 2)) / std::max(whole, std::uint64_t{1});
  return fmt::format("{:#<{}}", "", length);
}

// Redraws one line of the terminal, and clears it at the end.
std::function<bool(std::uint64_t)> odds_progress(std::uint64_t drops) {
  return [drops, shown = std::uint64_t{0}](std::uint64_t landed) mutable {
    const std::uint64_t percent = 100 * landed / drops;
    if (landed == drops) {
      fmt::print(stderr, "\r\x1b[K");
    } else if (std::exchange(shown, percent) != percent) {
      fmt::print(stderr, "\r[{:<{}}] {:2}%", odds_bar(landed, drops), kOddsBarLength, percent);
    }
    return true;
  };
}

std::string odds_table(const sim::ZoneSpec& zone, const sim::Odds& measured) {
  const std::vector<sim::Prize> prizes = sim::prizes_of(zone);
  std::string out =
      fmt::format("{}: {} drops, each alone, at {}\n\n{:>4} {:>7} {:>9} {:>8}  {:>18}\n", zone.name,
                  measured.drops, measured.x ? fmt::format("x = {}", *measured.x) : "a random x",
                  "slot", "points", "landed", "chance", "95% interval");
  const std::uint64_t most = std::ranges::max(measured.slots);
  for (std::size_t slot = 0; slot < prizes.size(); ++slot) {
    const sim::Estimate chance = sim::chance_of(measured, slot);
    out += fmt::format("{:4} {:7} {:9} {:7.2f}%  {:6.2f}% to {:6.2f}%  {:<{}} {}", slot,
                       prizes[slot].points, measured.slots[slot], 100 * chance.value,
                       100 * chance.low, 100 * chance.high, odds_bar(measured.slots[slot], most),
                       kOddsBarLength, prizes[slot].label);
    out.erase(out.find_last_not_of(' ') + 1) += '\n';
  }
  const sim::Estimate points = sim::expected_points(measured, prizes);
  return out + fmt::format("\nExpected points: {:.2f} (95% interval {:.2f} to {:.2f})",
                           points.value, points.low, points.high);
}

std::string estimate_json(const sim::Estimate& estimate) {
  return fmt::format(R"({{"value": {:.6g}, "low": {:.6g}, "high": {:.6g}}})", estimate.value,
                     estimate.low, estimate.high);
}

std::string odds_as_json(const sim::ZoneSpec& zone, const sim::Odds& measured) {
  const std::string name = protocol::json_string(zone.name);
  std::vector<std::string> chances(measured.slots.size());
  for (std::size_t slot = 0; slot < chances.size(); ++slot) {
    chances[slot] = estimate_json(sim::chance_of(measured, slot));
  }
  return fmt::format(
      R"({{"drops": {}, "slots": [{}], "zone": {}, "x": {}, "chances": [{}], "expected_points": {}}})",
      measured.drops, fmt::join(measured.slots, ", "), name,
      measured.x ? fmt::to_string(*measured.x) : "null", fmt::join(chances, ", "),
      estimate_json(sim::expected_points(measured, sim::prizes_of(zone))));
}

}  // namespace

int odds(const OddsOptions& options) {
  const sim::Scene scene = load_scene(options.scene);
  const auto zone = std::ranges::find_if(scene.zones, sim::takes_drops);
  if (zone == scene.zones.end()) {
    throw UsageError(options.scene + " has no board and no galton zone, so it has no odds");
  }
  sim::OddsRequest request{options.drops, options.x, options.seed};
  if (isatty(STDERR_FILENO) != 0) {
    request.progress = odds_progress(options.drops);
  }
  const auto workers = make_workers(0);
  try {
    const sim::Odds measured = sim::measure_odds(*zone, request, {workers.get()});
    print_result(options.json ? odds_as_json(*zone, measured) : odds_table(*zone, measured));
  } catch (const std::invalid_argument& refusal) {
    throw UsageError(refusal.what());
  }
  return 0;
}

}  // namespace ballworld::server
