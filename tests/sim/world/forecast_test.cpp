#include "ballworld/sim/odds.hpp"
#include "tests/sim/world/support.hpp"

namespace ballworld::sim::world_tests {
namespace {

bool always() {
  return true;
}

TEST(Forecast, GivesTheSlotsOfAFallThatNothingDisturbs) {
  for (const auto& [name, count] : {std::pair{"galton", 200U}, std::pair{"plinko", 1U}}) {
    World world(built_in(name));
    world.drop({.count = count, .owner = 7});
    run(world, 60);
    const std::vector<Landing> foreseen = world.forecast(0)(always);
    const std::vector<Landing> landed = world.settle(0);
    ASSERT_EQ(foreseen.size(), count);
    for (const Landing& landing : landed) {
      EXPECT_EQ(foreseen.at(landing.ball - 1).slot, landing.slot) << name;
      EXPECT_EQ(foreseen.at(landing.ball - 1).owner, 7U);
    }
  }
}

TEST(Forecast, WaitingDropsHaveTheOddsOfLoneOnes) {
  constexpr std::uint32_t kDrops = 2'000;
  World world(built_in("plinko"));
  world.drop({.x = 100, .count = kDrops});
  ASSERT_EQ(world.land(0, world.forecast(0)(always)).size(), kDrops);
  const Odds odds = measure_odds(world.scene().zones[0], {.drops = 20'000, .x = 100});
  for (std::size_t slot = 0; slot < odds.slots.size(); ++slot) {
    EXPECT_NEAR(static_cast<double>(world.slot_counts(0)[slot]) / kDrops,
                chance_of(odds, slot).value, 0.05);
  }
}

TEST(Forecast, LandsOnlyWhatIsStillInPlay) {
  for (const char* name : {"plinko", "galton"}) {
    World world(built_in(name));
    world.drop({.count = 100, .owner = 1});
    world.drop({.count = 100, .owner = 2});
    EXPECT_FALSE(world.forecast(0, 3));
    const std::vector<Landing> foreseen = world.forecast(0, 1)(always);
    std::size_t landed = 0;
    while (landed == 0) {
      landed = std::ranges::count(world.step(), 1U, &Landing::owner);
    }
    EXPECT_EQ(world.land(0, foreseen).size(), 100 - landed);
    EXPECT_TRUE(world.land(0, foreseen).empty());
    EXPECT_FALSE(world.forecast(0, 1));
    world.settle(0);
    EXPECT_EQ(total(world.slot_counts(0)), 200U);
  }
}

TEST(Forecast, GivesUpWhenNoLongerWanted) {
  World world(built_in("plinko"));
  world.drop({});
  EXPECT_TRUE(world.forecast(0)([] { return false; }).empty());
}

}  // namespace
}  // namespace ballworld::sim::world_tests
