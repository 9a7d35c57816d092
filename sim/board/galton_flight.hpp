#pragma once

#include <bit>
#include <cstdint>

#include "sim/board/galton_plan.hpp"
#include "sim/physics/balls.hpp"

namespace ballworld::sim {

/// A ball on a Galton board. Its path is drawn as it is dropped, and its arcs only show that path,
/// so the slots are exactly binomial however the picture is tuned. Stored as it is.
struct Flight {
  physics::Handle handle = 0;
  std::uint32_t path = 0;
  std::int32_t age = 0;  // ticks since it left the mouth; negative while it waits there
  std::int32_t landing_age = 0;
  std::int32_t hop_ticks = 0;
  float loft = 0;   // how high it hops
  float drift = 0;  // from the middle of its slot
  float radius = 0;

  [[nodiscard]] std::uint32_t slot() const {
    return static_cast<std::uint32_t>(std::popcount(path));
  }
  /// Which peg of the row it strikes, and at what age.
  [[nodiscard]] int column(int row) const { return std::popcount(path & ((1U << row) - 1)); }
  [[nodiscard]] std::int32_t strike_age(int row) const { return kEntryTicks + (row * hop_ticks); }

  static constexpr std::int32_t kEntryTicks = 20;
};
static_assert(sizeof(Flight) == 32);

/// All but the handle, for a ball about to leave the mouth.
Flight draw_flight(const ZoneSpec& zone, const GaltonPlan& plan, Generator& generator);

physics::Ball ball_in_flight(const Flight& flight, const GaltonPlan& plan);

}  // namespace ballworld::sim
