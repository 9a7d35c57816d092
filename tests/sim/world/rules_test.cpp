#include "tests/sim/world/support.hpp"

namespace ballworld::sim::world_tests {
namespace {

auto from_to(double low, double high) {
  return testing::AllOf(testing::Ge(low), testing::Le(high));
}

TEST(EncounterRule, ABallGlidesFromItsSpawnPointAndBackInSixToEightSecondsEachWay) {
  for (std::uint64_t seed = 1; seed <= 10; ++seed) {
    World world(scene_of(R"("rule": "encounter", "width": 800, "height": 500)"), Origin{seed});
    world.spawn({.x = 100, .y = 120});
    const ZoneFrame start = world.capture(0, true);
    int leg = 0;
    for (ZoneFrame now = start; now.vx[0] * start.vx[0] > 0 && leg < 600; ++leg) {
      EXPECT_NEAR(now.x[0], 100 + (start.vx[0] * leg / 60), 0.01);
      EXPECT_NEAR(now.y[0], 120 + (start.vy[0] * leg / 60), 0.01);
      world.step();
      now = world.capture(0, true);
    }
    EXPECT_THAT(leg, from_to(360, 480));
    run(world, leg);
    EXPECT_NEAR(world.capture(0).x[0], 100, 0.01);
  }
}

TEST(EncounterRule, AThrowSetsTheDirection) {
  World world(scene_of(R"("rule": "encounter", "width": 800, "height": 500)"));
  world.spawn({.x = 400, .y = 250, .vx = -2'000, .vy = 1'000});
  run(world, 300);
  const ZoneFrame frame = world.capture(0);
  EXPECT_LT(frame.x[0], 200);
  EXPECT_NEAR(frame.y[0] - 250, (400 - frame.x[0]) / 2, 0.01);
}

TEST(EncounterRule, FlagsEqualAnAllPairsCheckAsBallsComeAndGo) {
  World world(built_in("encounter"));
  int meetings = 0;
  for (BallId round = 1; round <= 40; ++round) {
    run(world, 20);
    world.remove(0, std::vector{round});
    world.spawn({});
    const ZoneFrame frame = world.capture(0);
    ASSERT_TRUE(all_inside(frame, world.scene().zones[0]));
    const std::vector<float>& radius = frame.roster->radius;
    for (std::size_t a = 0; a < radius.size(); ++a) {
      bool meets = false;
      for (std::size_t b = 0; b < radius.size(); ++b) {
        meets = meets || (a != b && distance(frame, a, b) < radius[a] + radius[b]);
      }
      ASSERT_EQ(frame.meeting[a] != 0, meets);
      ASSERT_THAT(radius[a], from_to(10, 35));
      ASSERT_NE(frame.roster->color[a], 0xFFD700U);
      meetings += meets ? 1 : 0;
    }
  }
  EXPECT_GT(meetings, 100);
}

TEST(SpringRule, TheBuiltInBallsStartClearOfTheWallsOnDiagonals) {
  for (std::uint64_t seed = 1; seed <= 20; ++seed) {
    World world(built_in("bounce"), Origin{seed});
    const ZoneFrame frame = world.capture(0, true);
    ASSERT_EQ(frame.x.size(), 20U);
    EXPECT_TRUE(all_inside(frame, world.scene().zones[0], -29.99F));
    for (std::size_t i = 0; i < 20; ++i) {
      EXPECT_THAT(std::abs(frame.vx[i]), from_to(180, 360));
      EXPECT_THAT(std::abs(frame.vy[i]), from_to(180, 300));
      EXPECT_THAT(frame.roster->radius[i], from_to(10, 20));
    }
  }
}

TEST(SpringRule, OneTickMatchesAWorkedExample) {
  World world(scene_of(R"("rule": "spring", "width": 400, "height": 400, "friction": 0.5,
      "radius": 10, "balls": [{"x": 100, "y": 100}, {"x": 106, "y": 108},
                              {"x": 388, "y": 300, "vx": 300}])"));
  world.step();
  const ZoneFrame frame = world.capture(0, true);
  // An overlap of 10 gives 0.3 a tick along (0.6, 0.8): 18 a second, which friction halves.
  EXPECT_NEAR(frame.vx[0], -5.4, 1e-3);
  EXPECT_NEAR(frame.vy[1], 7.2, 1e-3);
  EXPECT_NEAR(frame.x[2], 390, 1e-3);
  EXPECT_NEAR(frame.vx[2], -120, 1e-3);
}

TEST(SpringRule, MinSpeedKeepsTheZoneLivelyForAnHour) {
  const auto mean_speed_after_an_hour = [](const Scene& scene) {
    World world(scene);
    run(world, (long_run() ? 60 : 10) * 60 * kTicksPerSecond);
    const ZoneFrame frame = world.capture(0, true);
    double sum = 0;
    for (std::size_t i = 0; i < frame.x.size(); ++i) {
      sum += speed_of(frame, i);
    }
    return sum / static_cast<double>(frame.x.size());
  };
  Scene scene{"spring", {built_in("arcade").zones[1]}};
  EXPECT_THAT(mean_speed_after_an_hour(scene), from_to(120, 400));
  scene.zones[0].min_speed = 0;
  EXPECT_LT(mean_speed_after_an_hour(scene), 40);
}

TEST(SolidRule, AHeadOnCollisionMatchesAWorkedExample) {
  World world(scene_of(R"("rule": "solid", "width": 1000, "height": 200, "restitution": 0.5,
      "balls": [{"x": 400, "y": 100, "vx": 100, "radius": 10}, {"x": 450, "y": 100, "radius": 20}])"));
  run(world, 60);
  // Masses 1 and 4 share a speed of 20, and part at half of 100.
  const ZoneFrame frame = world.capture(0, true);
  EXPECT_NEAR(frame.vx[0], -20, 0.01);
  EXPECT_NEAR(frame.vx[1], 30, 0.01);
}

TEST(SolidRule, APegHitIsReportedOnce) {
  World world(scene_of(R"("rule": "solid", "width": 400, "height": 400, "gravity": 1000,
      "pegs": [{"x": 50, "y": 200, "radius": 10}, {"x": 200, "y": 200, "radius": 10}],
      "balls": [{"x": 200, "y": 60, "radius": 5}])"));
  run(world, 15);
  EXPECT_NEAR(world.capture(0, true).vy[0], 250, 0.1);
  run(world, 25);
  EXPECT_THAT(world.capture(0).peg_hits, testing::ElementsAre(1));
  EXPECT_THAT(world.capture(0).peg_hits, testing::IsEmpty());
}

}  // namespace
}  // namespace ballworld::sim::world_tests
