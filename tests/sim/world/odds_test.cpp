#include "ballworld/sim/odds.hpp"

#include "server/threads/workers.hpp"
#include "tests/sim/world/support.hpp"

namespace ballworld::sim::world_tests {
namespace {

TEST(Odds, MirrorSlotsAgreeForCentreDrops) {
  const Odds odds = measure_odds(built_in("plinko").zones[0], {.drops = 20'000});
  EXPECT_EQ(total(odds.slots), 20'000U);
  EXPECT_EQ(odds.x, 150);
  expect_mirror_slots_agree(odds.slots);
}

TEST(Odds, TheyAreThoseOfRealDropsFallingAlone) {
  const int drops = long_run() ? 50'000 : 1'500;
  World world(built_in("plinko"), Origin{5});
  for (int i = 0; i < drops; ++i) {
    world.drop({.x = 70});
    world.settle(0);
  }
  const Odds odds = measure_odds(world.scene().zones[0], {.drops = 10U * drops, .x = 70});
  EXPECT_GT(odds.slots.front(), 2 * odds.slots.back());
  for (std::size_t slot = 0; slot < odds.slots.size(); ++slot) {
    const double expected = drops * chance_of(odds, slot).value;
    EXPECT_NEAR(world.slot_counts(0)[slot], expected, 4.5 * std::sqrt(expected + 1)) << slot;
  }
}

TEST(Odds, ThreadsAndVectorsChangeNothing) {
  const auto workers = server::make_workers(3);
  const ZoneSpec galton = built_in("galton").zones[0];
  const Odds threaded = measure_odds(galton, {.drops = 100'001}, {workers.get()});
  EXPECT_EQ(threaded.drops, 100'001U);
  EXPECT_EQ(threaded.slots, measure_odds(galton, {.drops = 100'001}).slots);
  const ZoneSpec plinko = built_in("plinko").zones[0];
  EXPECT_EQ(measure_odds(plinko, {.drops = 1'000}, {workers.get(), false}).slots,
            measure_odds(plinko, {.drops = 1'000}).slots);
}

TEST(Odds, ProgressCanStopTheRun) {
  const Odds odds =
      measure_odds(built_in("plinko").zones[0],
                   {.drops = 40'000, .progress = [](std::uint64_t landed) { return landed == 0; }});
  EXPECT_GT(odds.drops, 0U);
  EXPECT_LT(odds.drops, 40'000U);
}

TEST(Odds, IntervalsMatchWorkedExamples) {
  const Odds odds{100, 0, {0, 20, 80}};
  EXPECT_NEAR(chance_of(odds, 0).high, 0.0370, 1e-4);
  EXPECT_NEAR(chance_of(odds, 1).low, 0.1334, 1e-4);
  EXPECT_NEAR(chance_of(odds, 1).high, 0.2888, 1e-4);
  const Estimate points = expected_points(odds, std::vector<Prize>{{1'000}, {60}, {10}});
  EXPECT_NEAR(points.value, 20, 1e-9);
  EXPECT_NEAR(points.high, 20 + (1.96 * 20 / std::sqrt(99)), 1e-3);
}

TEST(Odds, TheyNeedABoardAndAnXOnIt) {
  EXPECT_THROW((void)measure_odds(built_in("pit").zones[0]), std::invalid_argument);
  EXPECT_THROW((void)measure_odds(built_in("plinko").zones[0], {.x = 400}), std::invalid_argument);
}

}  // namespace
}  // namespace ballworld::sim::world_tests
