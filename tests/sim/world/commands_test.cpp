#include <limits>

#include "tests/sim/world/support.hpp"

namespace ballworld::sim::world_tests {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(Commands, AllZonesShareOneSpaceOfIds) {
  World world(built_in("arcade"), Origin{.tick = 500, .first_ball = 1'000});
  const BallId first = 1'000 + world.ball_count(1) + world.ball_count(2);
  EXPECT_EQ(world.capture(1).roster->id.front(), 1'000U);
  EXPECT_EQ(world.drop({.count = 3}).first, first);
  EXPECT_EQ(world.reserve_ids(10), first + 3);
  EXPECT_EQ(world.spawn({.zone = 2}).first, first + 13);
  world.step();
  EXPECT_EQ(world.tick(), 501U);
  EXPECT_EQ(world.next_ball(), first + 14);
}

TEST(Commands, ListedBallsGetIdsInTheOrderListed) {
  World world(scene_of(R"("rule": "solid", "width": 400, "height": 400, "count": 5, "balls": [
      {"x": 300, "y": 300, "radius": 9, "color": "#010203"}, {"x": 20, "y": 30, "vx": 60}])"));
  world.step();
  const ZoneFrame frame = world.capture(0);
  EXPECT_THAT(frame.roster->id, ElementsAre(1, 2, 3, 4, 5, 6, 7));
  EXPECT_EQ(frame.roster->color[0], 0x010203U);
  EXPECT_EQ(frame.roster->radius[0], 9);
  EXPECT_FLOAT_EQ(frame.x[0], 300);
  EXPECT_NEAR(frame.x[1], 21, 1e-3);
}

TEST(Commands, ARefusalNamesItsCauseAndChangesNothing) {
  World world(built_in("arcade"));
  const std::uint64_t before = world.hash();
  const auto expect_refused = [&](const Admission& admission, Refusal refusal, const char* cause) {
    EXPECT_EQ(admission.refusal, refusal) << cause;
    EXPECT_THAT(admission.reason, HasSubstr(cause));
    EXPECT_EQ(world.hash(), before) << cause;
  };
  const float nan = std::numeric_limits<float>::quiet_NaN();
  expect_refused(world.spawn({.zone = 0}), Refusal::wrong_zone, "takes drops");
  expect_refused(world.drop({.zone = 1}), Refusal::wrong_zone, "takes spawns");
  expect_refused(world.drop({.zone = 3}), Refusal::wrong_zone, "no such zone");
  expect_refused(world.drop({.x = 301}), Refusal::out_of_range, "x: must be from 0 to 300");
  expect_refused(world.drop({.x = nan}), Refusal::out_of_range, "x:");
  expect_refused(world.drop({.count = 0}), Refusal::out_of_range, "count:");
  expect_refused(world.spawn({.zone = 1, .y = -1}), Refusal::out_of_range, "y:");
  expect_refused(world.spawn({.zone = 1, .radius = 1}), Refusal::out_of_range, "radius:");
  expect_refused(world.spawn({.zone = 1, .vx = 2'500, .vy = 2'500}), Refusal::out_of_range, "3000");
  expect_refused(world.spawn({.zone = 2, .vx = nan}), Refusal::out_of_range, "speed");
  expect_refused(world.spawn({.zone = 2, .count = 5'000}), Refusal::zone_full, "5000 balls");
  expect_refused(world.drop({.count = 2'100}), Refusal::zone_full, "2000 drops");
}

TEST(Commands, TheRosterIsSharedUntilABallComesOrGoes) {
  World world(built_in("bounce"));
  const ZoneFrame first = world.capture(0);
  world.step();
  EXPECT_EQ(world.capture(0).roster, first.roster);
  world.spawn({.color = 0xABCDEF, .owner = 7});
  const ZoneFrame second = world.capture(0);
  EXPECT_EQ(first.roster->id.size(), 20U);
  EXPECT_EQ(second.roster->owner.back(), 7U);
  EXPECT_EQ(second.roster->color.back(), 0xABCDEFU);
}

TEST(Commands, RemovingLeavesEveryOtherBallWhereItWas) {
  for (const char* name : {"bounce", "encounter", "pit", "plinko", "galton"}) {
    SCOPED_TRACE(name);
    World world(built_in(name));
    world.drop({.count = 12});
    run(world, 40);
    const ZoneFrame before = world.capture(0);
    world.remove(0, std::vector<BallId>{9, 2, 9, 5, 1'000'000});
    const ZoneFrame after = world.capture(0);
    ASSERT_EQ(after.x.size(), before.x.size() - 3);
    for (std::size_t i = 0; i < after.x.size(); ++i) {
      const BallId id = after.roster->id[i];
      EXPECT_THAT(id, testing::Not(testing::AnyOf(2U, 5U, 9U)));
      EXPECT_EQ(after.x[i], before.x[id - 1]);
      EXPECT_EQ(after.roster->radius[i], before.roster->radius[id - 1]);
    }
    world.clear(0);
    EXPECT_TRUE(run(world, 300).empty());
    EXPECT_TRUE(world.capture(0).roster->id.empty());
  }
}

TEST(Commands, WaitingDropsCanBeRemovedAndCleared) {
  World world(built_in("plinko"));
  world.drop({.count = 100});
  world.remove(0, std::vector<BallId>{1, 100});
  EXPECT_EQ(world.drops_in_play(0), 98U);
  EXPECT_EQ(world.settle(0).size(), 98U);
  world.drop({.count = 100});
  world.clear(0);
  EXPECT_EQ(world.drops_in_play(0), 0U);
}

TEST(Commands, AWorldRefusesASceneThatCannotRun) {
  const Scene scene{"bad", {{.name = "box", .width = 100, .height = 100, .restitution = 2}}};
  EXPECT_THAT([&] { return World(scene); },
              testing::ThrowsMessage<std::invalid_argument>(HasSubstr("zones[0].restitution")));
}

}  // namespace
}  // namespace ballworld::sim::world_tests
