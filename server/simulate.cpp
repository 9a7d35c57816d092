#include <fmt/format.h>
#include <fmt/ranges.h>

#include <chrono>
#include <iterator>

#include "ballworld/sim/world.hpp"
#include "protocol/text.hpp"
#include "server/input_files.hpp"
#include "server/print_result.hpp"
#include "server/subcommands.hpp"
#include "server/threads/workers.hpp"

namespace ballworld::server {
namespace {

void append_simulated_balls(std::string& out, const sim::ZoneFrame& frame) {
  out += R"(, "balls": [)";
  for (std::size_t i = 0; i < frame.x.size(); ++i) {
    fmt::format_to(
        std::back_inserter(out),
        R"({}{{"id": {}, "x": {}, "y": {}, "vx": {}, "vy": {}, "radius": {}, "meeting": {}}})",
        i == 0 ? "" : ", ", frame.roster->id[i], frame.x[i], frame.y[i], frame.vx[i], frame.vy[i],
        frame.roster->radius[i], !frame.meeting.empty() && frame.meeting[i] != 0);
  }
  out += ']';
}

std::string simulated_zones(sim::World& world, bool with_balls) {
  std::string out;
  for (std::size_t zone = 0; zone < world.scene().zones.size(); ++zone) {
    out += zone == 0 ? R"({"name": )" : R"(, {"name": )";
    out += protocol::json_string(world.scene().zones[zone].name);
    out += fmt::format(R"(, "count": {}, "slots": [{}])", world.ball_count(zone),
                       fmt::join(world.slot_counts(zone), ", "));
    if (with_balls) {
      append_simulated_balls(out, world.capture(zone, /*with_velocities=*/true));
    }
    out += '}';
  }
  return out;
}

}  // namespace

int simulate(const SimulateOptions& options) {
  const auto workers = make_workers(options.threads);
  sim::World world(load_scene(options.scene), sim::Origin{.seed = options.seed},
                   {workers.get(), !options.no_simd});
  for (std::uint64_t tick = 0; tick < options.warmup; ++tick) {
    world.step();
  }
  const auto start = std::chrono::steady_clock::now();
  for (std::uint64_t tick = 0; tick < options.ticks; ++tick) {
    world.step();
  }
  const std::chrono::duration<double, std::milli> taken = std::chrono::steady_clock::now() - start;
  const double per_tick =
      options.ticks == 0 ? 0 : taken.count() / static_cast<double>(options.ticks);
  const std::uint64_t hash = world.hash();
  print_result(
      fmt::format(R"({{"ticks": {}, "hash": "{:016x}", "ms_per_tick": {:.4g}, "zones": [{}]}})",
                  options.ticks, hash, per_tick, simulated_zones(world, options.balls)));
  return 0;
}

}  // namespace ballworld::server
