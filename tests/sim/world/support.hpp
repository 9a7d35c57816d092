#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>
#include <cstdlib>
#include <numeric>
#include <span>
#include <string>
#include <vector>

#include "ballworld/sim/world.hpp"
#include "protocol/scene_json.hpp"
#include "server/scenes/built_in.hpp"

namespace ballworld::sim::world_tests {

inline bool long_run() {
  const char* setting = std::getenv("BALLWORLD_LONG_TESTS");
  return setting != nullptr && std::string(setting) == "1";
}

inline Scene checked(protocol::Result<Scene> scene) {
  if (!scene) {
    throw std::invalid_argument(scene.error().message);
  }
  return *scene;
}

inline Scene built_in(const char* name) {
  return checked(server::built_in_scene(name));
}

/// A scene of one zone, from the JSON of its fields.
inline Scene scene_of(const std::string& fields) {
  return checked(protocol::parse_scene(R"({"zones": [{"name": "zone", )" + fields + "}]}"));
}

inline std::vector<Landing> run(World& world, int ticks) {
  std::vector<Landing> landings;
  for (int tick = 0; tick < ticks; ++tick) {
    const std::span<const Landing> landed = world.step();
    landings.append_range(landed);
  }
  return landings;
}

inline std::uint64_t total(std::span<const std::uint64_t> counts) {
  return std::accumulate(counts.begin(), counts.end(), std::uint64_t{0});
}

inline double distance(const ZoneFrame& frame, std::size_t a, std::size_t b) {
  return std::hypot(static_cast<double>(frame.x[a]) - frame.x[b],
                    static_cast<double>(frame.y[a]) - frame.y[b]);
}

inline double speed_of(const ZoneFrame& frame, std::size_t ball) {
  return std::hypot(frame.vx[ball], frame.vy[ball]);
}

/// As a share of the two radii, over all pairs.
inline double worst_overlap(const ZoneFrame& frame) {
  double worst = 0;
  for (std::size_t a = 0; a < frame.x.size(); ++a) {
    for (std::size_t b = 0; b < a; ++b) {
      const double apart = frame.roster->radius[a] + frame.roster->radius[b];
      worst = std::max(worst, 1 - (distance(frame, a, b) / apart));
    }
  }
  return worst;
}

inline testing::AssertionResult all_inside(const ZoneFrame& frame, const ZoneSpec& zone,
                                           float slack = 0.01F) {
  for (std::size_t i = 0; i < frame.x.size(); ++i) {
    const float margin = frame.roster->radius[i] - slack;
    if (!(frame.x[i] >= margin && frame.x[i] <= zone.width - margin && frame.y[i] >= margin &&
          frame.y[i] <= zone.height - margin)) {
      return testing::AssertionFailure() << "a ball is at " << frame.x[i] << ", " << frame.y[i];
    }
  }
  return testing::AssertionSuccess();
}

/// Chance alone parts two mirror slots by this many standard deviations once in 100,000 times.
inline void expect_mirror_slots_agree(std::span<const std::uint64_t> slots,
                                      double deviations = 4.5) {
  for (std::size_t i = 0; i < slots.size() / 2; ++i) {
    const auto left = static_cast<double>(slots[i]);
    const auto right = static_cast<double>(slots[slots.size() - 1 - i]);
    EXPECT_NEAR(left, right, deviations * std::sqrt(left + right)) << "slot " << i;
  }
}

}  // namespace ballworld::sim::world_tests
