#include <numbers>

#include "tests/sim/world/support.hpp"

namespace ballworld::sim::world_tests {
namespace {

double furthest_from(const ZoneFrame& frame, float x, float y) {
  double furthest = 0;
  for (std::size_t i = 0; i < frame.x.size(); ++i) {
    furthest = std::max<double>(furthest, std::hypot(frame.x[i] - x, frame.y[i] - y));
  }
  return furthest;
}

TEST(Placement, RandomBallsStartApartAndInside) {
  for (const char* balls : {R"("count": 400, "radius": [3, 6])", R"("count": 1500, "radius": 5)",
                            R"("count": 40, "radius": [2, 40])"}) {
    World world(scene_of(std::string(R"("rule": "solid", "width": 500, "height": 400, )") + balls));
    const ZoneFrame frame = world.capture(0, true);
    EXPECT_LT(worst_overlap(frame), 0.001) << balls;
    EXPECT_TRUE(all_inside(frame, world.scene().zones[0]));
    EXPECT_THAT(speed_of(frame, 0), testing::AllOf(testing::Ge(100), testing::Le(300)));
  }
}

TEST(Placement, ACrowdAtOnePointIsPackedAroundIt) {
  for (const char* rule : {"solid", "spring", "encounter"}) {
    SCOPED_TRACE(rule);
    World world(scene_of(R"("width": 3000, "height": 3000, "max_balls": 10000, "rule": ")" +
                         std::string(rule) + '"'));
    for (int i = 0; i < 300; ++i) {
      world.spawn({.x = 1'500, .y = 1'500, .radius = 5});
    }
    const ZoneFrame singles = world.capture(0);
    EXPECT_EQ(singles.x[0], 1'500);
    EXPECT_EQ(worst_overlap(singles), 0);
    ASSERT_EQ(world.spawn({.x = 1'500, .y = 1'500, .radius = 5, .count = 9'700}).count, 9'700U);
    // A honeycomb of 10,000 discs of radius 5 has a radius of 525.
    EXPECT_NEAR(furthest_from(world.capture(0), 1'500, 1'500), 530, 15);
  }
}

TEST(Placement, ACrowdFindsRoomInACornerAndAlongACorridor) {
  World world(scene_of(R"("rule": "solid", "width": 20000, "height": 25)"));
  world.spawn({.x = 0, .y = 0, .radius = 5, .count = 1'000});
  const ZoneFrame frame = world.capture(0);
  EXPECT_EQ(worst_overlap(frame), 0);
  EXPECT_TRUE(all_inside(frame, world.scene().zones[0]));
}

TEST(Placement, SpawnsAtAPegsCentreComeApartCalmly) {
  World world(scene_of(R"("rule": "solid", "width": 400, "height": 400,
                          "pegs": [{"x": 200, "y": 200, "radius": 20}])"));
  for (int i = 0; i < 50; ++i) {
    world.spawn({.x = 200, .y = 200, .vx = 0, .vy = 0});
  }
  run(world, 60);
  const ZoneFrame frame = world.capture(0, true);
  EXPECT_EQ(worst_overlap(frame), 0);
  for (std::size_t i = 0; i < 50; ++i) {
    EXPECT_GE(std::hypot(frame.x[i] - 200, frame.y[i] - 200), 20 + frame.roster->radius[i]);
    EXPECT_LT(speed_of(frame, i), 1);
  }
}

TEST(Placement, ASolidZoneFillsToEightyPercentAndNoFurther) {
  World world(scene_of(R"("rule": "solid", "width": 300, "height": 200, "speed": 50)"));
  const auto most = static_cast<std::size_t>(0.8 * 300 * 200 / (std::numbers::pi * 25));
  Admission last;
  while (last.refusal == Refusal::none) {
    last = world.spawn({.x = 150, .y = 100, .radius = 5});
    world.step();
  }
  EXPECT_EQ(last.refusal, Refusal::zone_full);
  EXPECT_EQ(world.ball_count(0), most);
  run(world, 120);
  EXPECT_TRUE(all_inside(world.capture(0), world.scene().zones[0], 0.5F));
  EXPECT_LT(worst_overlap(world.capture(0)), 0.25);

  const std::uint64_t full = world.hash();
  EXPECT_EQ(world.spawn({.count = 50}).refusal, Refusal::zone_full);
  EXPECT_EQ(world.hash(), full);
  world.remove(0, std::vector<BallId>{1});
  EXPECT_EQ(world.spawn({.radius = 5}).refusal, Refusal::none);
}

TEST(Placement, HugeSoftBallsCannotPileUpWithoutLimit) {
  World world(scene_of(R"("rule": "spring", "width": 800, "height": 500)"));
  EXPECT_EQ(world.spawn({.radius = 200, .count = 64}).refusal, Refusal::zone_full);
  EXPECT_EQ(world.spawn({.radius = 200, .count = 63}).refusal, Refusal::none);
  world.clear(0);
  EXPECT_EQ(world.spawn({.count = 5'000}).refusal, Refusal::none);
}

}  // namespace
}  // namespace ballworld::sim::world_tests
