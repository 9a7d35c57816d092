#pragma once

#include <chrono>
#include <cstdint>
#include <ctime>
#include <memory>
#include <string>
#include <vector>

#include "tests/sim/physics/setups.hpp"

namespace ballworld::bench {

using sim::physics::Ball;
using sim::physics::setups::Setup;

inline constexpr int kTimedTicks = 120;
inline constexpr float kTickSeconds = 1.0F / sim::kTicksPerSecond;

struct Cost {
  double cpu_ms = 0;
  double wall_ms = 0;
};

/// The mean cost of `tick` over the timed ticks that follow a warm-up.
template <class Tick>
Cost time_ticks(int warm_up, const Tick& tick) {
  for (int i = 0; i < warm_up; ++i) {
    tick();
  }
  const auto began = std::chrono::steady_clock::now();
  const std::clock_t cpu_began = std::clock();
  for (int i = 0; i < kTimedTicks; ++i) {
    tick();
  }
  const auto cpu = static_cast<double>(std::clock() - cpu_began);
  const std::chrono::duration<double, std::milli> wall = std::chrono::steady_clock::now() - began;
  return {1000 * cpu / CLOCKS_PER_SEC / kTimedTicks, wall.count() / kTimedTicks};
}

/// An engine's cost, and the balls as it left them.
struct Run {
  Cost cost;
  std::vector<Ball> balls;
};

Run run_chipmunk(const Setup& setup, double hash_cell);
Run run_box2d(const Setup& setup, int substeps, float contact_hertz);
/// Flags each ball that overlaps another, with a packed R-tree.
std::vector<std::uint8_t> flag_with_rtree(const sim::physics::BallView& balls);

struct Options {
  std::vector<std::string> parts{"gas", "plinko", "pile", "encounter", "cliffs", "threads"};
  std::vector<std::uint32_t> sizes{20, 1'000, 10'000};
  bool alone = false;
  bool no_simd = false;

  [[nodiscard]] sim::Engine engine() const { return {.simd = !no_simd}; }
};

void compare_solid(const std::string& scene, const Options& options);
void compare_encounter(const Options& options);
void time_cliffs(const Options& options);
void time_threads(const Options& options);

}  // namespace ballworld::bench
