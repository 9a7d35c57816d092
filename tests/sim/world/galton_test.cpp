#include <algorithm>

#include "ballworld/sim/layout.hpp"
#include "ballworld/sim/odds.hpp"
#include "tests/sim/world/support.hpp"

namespace ballworld::sim::world_tests {
namespace {

Scene galton_with(int rows, double p) {
  Scene scene = built_in("galton");
  scene.zones[0].rows = rows;
  scene.zones[0].p = p;
  return scene;
}

// Pearson's test at the 0.01% level, pooling slots until each expects ten balls.
void expect_binomial(std::span<const std::uint64_t> slots, double p) {
  const auto rows = static_cast<double>(slots.size() - 1);
  const auto drops = static_cast<double>(total(slots));
  std::vector<std::pair<double, double>> pools{{0, 0}};  // seen, expected
  double ways = 1;
  double to_come = drops;
  for (std::size_t slot = 0; slot < slots.size(); ++slot) {
    if (pools.back().second >= 10 && to_come >= 10) {
      pools.emplace_back(0, 0);
    }
    const auto rights = static_cast<double>(slot);
    const double expected = drops * ways * std::pow(p, rights) * std::pow(1 - p, rows - rights);
    pools.back().first += static_cast<double>(slots[slot]);
    pools.back().second += expected;
    to_come -= expected;
    ways *= (rows - rights) / (rights + 1);
  }
  double chi_square = 0;
  for (const auto& [seen, expected] : pools) {
    chi_square += (seen - expected) * (seen - expected) / expected;
  }
  const auto freedom = static_cast<double>(pools.size() - 1);
  const double spread = 2 / (9 * freedom);  // Wilson and Hilferty's approximation
  EXPECT_LT(chi_square, freedom * std::pow(1 - spread + (3.72 * std::sqrt(spread)), 3))
      << rows << " rows, p " << p;
}

TEST(Galton, LandingsAndMeasuredOddsAreBinomial) {
  for (const auto& [rows, p] : {std::pair{1, 0.5}, {5, 0.9}, {12, 0.5}, {12, 0.3}, {26, 0.55}}) {
    World world(galton_with(rows, p), Origin{static_cast<std::uint64_t>(rows)});
    for (int crowd = 0; crowd < (long_run() ? 50 : 2); ++crowd) {
      ASSERT_EQ(world.drop({.count = 10'000}).refusal, Refusal::none);
      ASSERT_EQ(world.settle(0).size(), 10'000U);
    }
    ASSERT_EQ(world.slot_counts(0).size(), static_cast<std::size_t>(rows) + 1);
    expect_binomial(world.slot_counts(0), p);
    expect_binomial(measure_odds(world.scene().zones[0], {.drops = 50'000, .seed = 99}).slots, p);
  }
}

TEST(Galton, CertainChancesFillOnlyAnEndSlot) {
  for (const int p : {0, 1}) {
    World world(galton_with(26, p));
    world.drop({.count = 500});
    world.settle(0);
    EXPECT_EQ(world.slot_counts(0)[26 * p], 500U);
  }
}

TEST(Galton, ABallArcsFromTheCentreOffOnePegInEachRowIntoItsSlot) {
  for (const int rows : {1, 4, 12, 26}) {
    World world(galton_with(rows, 0.5));
    const Layout layout = layout_of(world.scene().zones[0]);
    for (int ball = 0; ball < 8; ++ball) {
      world.drop({.x = 1});
      ZoneFrame seen = world.capture(0, true);
      EXPECT_EQ(seen.x[0], 300);
      int hits = 0;
      std::vector<Landing> landed;
      while ((landed = run(world, 1)).empty()) {
        const ZoneFrame now = world.capture(0, true);
        ASSERT_TRUE(all_inside(now, world.scene().zones[0]));
        ASSERT_NEAR(now.x[0], seen.x[0] + (seen.vx[0] / 60), 0.01);
        ASSERT_NEAR(now.y[0], seen.y[0] + (seen.vy[0] / 60), 1);
        const auto gap = [&](const Peg& peg) {
          return std::hypot(now.x[0] - peg.x, now.y[0] - peg.y) - peg.radius -
                 now.roster->radius[0];
        };
        ASSERT_GT(gap(std::ranges::min(layout.pegs, {}, gap)), -0.01);
        for (const std::uint32_t peg : now.peg_hits) {
          EXPECT_NEAR(gap(layout.pegs[peg]), 0, 0.01);
          EXPECT_LT(now.vy[0], 0);
          ++hits;
        }
        seen = now;
      }
      EXPECT_EQ(hits, rows);
      const Slot& slot = layout.slots[landed[0].slot];
      EXPECT_NEAR(seen.x[0], slot.x + (slot.width / 2), slot.width / 2);
      EXPECT_GT(seen.y[0], slot.y + (slot.height / 2));
    }
  }
}

TEST(Galton, ItTakesFiveThousandDropsASecondAndTenThousandAtOnce) {
  World world(galton_with(26, 0.5));
  std::size_t dropped = 0;
  std::size_t landed = 0;
  for (int tick = 0; tick < 12 * kTicksPerSecond; ++tick) {
    const Admission admission = world.drop({.count = tick == 600 ? 10'000U : 84U});
    ASSERT_EQ(admission.refusal, Refusal::none);
    dropped += admission.count;
    const std::span<const Landing> landings = world.step();
    ASSERT_TRUE(std::ranges::is_sorted(landings, {}, &Landing::ball));
    landed += landings.size();
    ASSERT_EQ(world.drops_in_play(0), dropped - landed);
  }
  EXPECT_EQ(world.settle(0).size(), dropped - landed);
}

}  // namespace
}  // namespace ballworld::sim::world_tests
