#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "ballworld/sim/scene.hpp"
#include "ballworld/sim/world.hpp"

namespace ballworld::sim {

struct OddsRequest {
  std::uint64_t drops = 100'000;
  std::optional<float> x;  // the centre
  std::uint64_t seed = 1;
  /// Called often, on the calling thread, with the drops landed so far. Return false to stop early.
  std::function<bool(std::uint64_t landed)> progress;
};

/// Where drops landed, each falling alone.
struct Odds {
  std::uint64_t drops = 0;  // the sum of `slots`
  std::optional<float> x;   // where they entered; empty if the board's aim is random
  std::vector<std::uint64_t> slots;
};

/// A measured value with its 95% confidence interval.
struct Estimate {
  double value = 0;
  double low = 0;
  double high = 0;
};

/// Takes a zone of a `completed` scene. The result is the same on every engine.
/// Throws `std::invalid_argument` if the zone takes no drops or `x` is outside it.
[[nodiscard]] Odds measure_odds(const ZoneSpec& zone, const OddsRequest& request = {},
                                Engine engine = {});

[[nodiscard]] Estimate chance_of(const Odds& odds, std::size_t slot);
[[nodiscard]] Estimate expected_points(const Odds& odds, std::span<const Prize> prizes);

}  // namespace ballworld::sim
