#include "tests/sim/physics/checks.hpp"

namespace ballworld::sim::physics {
namespace {

/// Returns whether every ball is asleep within `ticks`.
bool falls_asleep(Solid& solid, int ticks) {
  for (; ticks > 0 && solid.sleeping_count() < solid.balls().size(); --ticks) {
    solid.step();
  }
  return solid.sleeping_count() == solid.balls().size();
}

double furthest_moved(const std::vector<Ball>& before, const std::vector<Ball>& after) {
  double furthest = 0;
  for (std::size_t i = 0; i < before.size(); ++i) {
    furthest =
        std::max<double>(furthest, std::hypot(after[i].x - before[i].x, after[i].y - before[i].y));
  }
  return furthest;
}

double fastest(const std::vector<Ball>& balls) {
  double speed = 0;
  for (const Ball& ball : balls) {
    speed = std::max<double>(speed, std::hypot(ball.vx, ball.vy));
  }
  return speed;
}

TEST(Pile, FiftyDeepOverlapsLittleAndFallsAsleep) {
  for (std::uint32_t seed = 1; seed <= scaled(1, 10); ++seed) {
    Solid solid = setups::build(setups::pile(scaled(600, 3'000), seed));
    ASSERT_TRUE(falls_asleep(solid, 1'800)) << "seed " << seed;
    const figures::Overlaps overlaps = figures::overlaps(balls_of(solid));
    EXPECT_LE(overlaps.mean, 0.025) << "seed " << seed;
    EXPECT_LE(overlaps.worst, 0.25) << "seed " << seed;
    EXPECT_EQ(fastest(balls_of(solid)), 0);
  }
}

TEST(Pile, OfBouncyBallsStopsTrembling) {
  for (std::uint32_t seed = 1; seed <= scaled(2, 40); ++seed) {
    setups::Dice dice(seed);
    // Every other pile may not sleep, so that sleep cannot hide a tremble.
    setups::Setup setup{{300, 300, 1000, 0.8F, {}, {}, seed % 2 == 0},
                        setups::on_grid(196, 14, 300.0F / 14, {9, 10.5F}, dice)};
    Solid solid = setups::build(setup);
    run_for(solid, 15 * kTicksPerSecond);
    const std::vector<Ball> before = balls_of(solid);
    run_for(solid, 2 * kTicksPerSecond);
    EXPECT_LT(furthest_moved(before, balls_of(solid)), 0.5) << "seed " << seed;
  }
}

/// Two stacks of three, each in a shaft of its own.
setups::Setup two_stacks() {
  setups::Setup setup{{44, 300, 1000, 0.5F}};
  setup.spec.barriers = {{22, 0, 22, 300, 1.9F}};
  for (Handle i = 0; i < 6; ++i) {
    setup.balls.push_back(
        {i, i < 3 ? 10.0F : 34.0F, 290 - 21 * static_cast<float>(i % 3), 0, 0, 10});
  }
  return setup;
}

TEST(Sleepers, WakeWhenTheBallUnderThemGoes) {
  Solid solid = setups::build(two_stacks());
  ASSERT_TRUE(falls_asleep(solid, 300));
  const auto handles = solid.balls().handle;
  solid.remove(
      std::array{static_cast<std::uint32_t>(std::ranges::find(handles, 0U) - handles.begin())});
  solid.step();
  EXPECT_EQ(solid.sleeping_count(), 3U);
  ASSERT_TRUE(falls_asleep(solid, 300));
  EXPECT_NEAR(balls_of(solid)[0].y, 290, 0.1);
  EXPECT_NEAR(balls_of(solid)[1].y, 270, 0.1);
}

TEST(Sleepers, WakeWhenHitAndTakeTheBlow) {
  Solid solid = setups::build({{1000, 100, 1000, 0.5F}, {{0, 500, 90, 0, 0, 10}}});
  ASSERT_TRUE(falls_asleep(solid, 100));
  solid.add({1, 400, 90, 400, 0, 10});
  run_for(solid, 5);
  EXPECT_EQ(solid.sleeping_count(), 1U);
  run_for(solid, 15);
  EXPECT_EQ(solid.sleeping_count(), 0U);
  EXPECT_NEAR(balls_of(solid)[0].vx, 300, 0.1);
  EXPECT_NEAR(balls_of(solid)[1].vx, 100, 0.1);
}

TEST(Sleepers, WakeWhenHitByABallThatWasDeflectedInTheSameTick) {
  Solid solid = setups::build({{1000, 100, 1000, 0.5F}, {{0, 940, 90, 0, 0, 10}}});
  ASSERT_TRUE(falls_asleep(solid, 100));
  solid.add({1, 985, 90, 6000, 0, 10});
  solid.step();
  EXPECT_EQ(solid.sleeping_count(), 0U);
  EXPECT_NEAR(balls_of(solid)[0].vx, -2250, 1);
}

TEST(Pile, AGiantCannotPressSmallBallsThroughAShelf) {
  setups::Dice dice(2);
  setups::Setup setup{{420, 700, 1000, 0.2F}, setups::on_grid(300, 100, 4.2F, {2, 2}, dice)};
  setup.spec.barriers = {{0, 600, 420, 600, 0.5F}};
  for (Ball& ball : setup.balls) {
    ball.y += 585;
  }
  setup.balls.push_back({300, 210, 200, 0, 0, kMaxRadius});
  for (const Ball& ball : balls_after(setup, 180)) {
    ASSERT_LT(ball.y, 600) << ball.handle;
  }
}

TEST(SameCentre, BallsPartCalmly) {
  for (const float gravity : {0.0F, 1000.0F}) {
    setups::Setup setup{{2000, 20'000, gravity, 0.8F}};
    setup.spec.pegs = {{300, 300, 40}};
    for (Handle i = 0; i < 50; ++i) {
      setup.balls.push_back({i, 1000, 300, 0, 0, 10});
    }
    setup.balls.push_back({50, 300, 300, 0, 0, 10});
    setup.balls.push_back({51, 1, 300, 0, 0, 10});
    Solid solid = setups::build(setup);
    for (int tick = 1; tick <= 120; ++tick) {
      solid.step();
      ASSERT_TRUE(all_inside(solid, setup.spec));
      ASSERT_LE(fastest(balls_of(solid)), gravity * (tick + 4) * kSecondsPerTick) << tick;
    }
    const std::vector<Ball> balls = balls_of(solid);
    EXPECT_LT(figures::overlaps(balls).worst, 0.05) << gravity;
    EXPECT_GT(std::hypot(balls[50].x - 300, balls[50].y - 300), 49.9) << gravity;
    EXPECT_TRUE(std::ranges::all_of(std::span(balls).first(50), [](const Ball& ball) {
      return std::abs(ball.x - 1000) < 200;
    }));
  }
}

TEST(SameCentre, OverlapsInADenseGasGoAwayAndLeaveItsEnergy) {
  setups::Dice dice(6);
  setups::Setup setup{{200, 130}};
  for (float area = 0; area < 0.78F * 200 * 130;) {
    const float radius = dice.between(3, 6);
    Ball ball{static_cast<Handle>(setup.balls.size()),
              dice.between(6, 194),
              dice.between(6, 124),
              0,
              0,
              radius};
    dice.launch(ball, 50);
    setup.balls.push_back(ball);
    area += setups::kPi * radius * radius;
  }
  const std::vector<Ball> balls = balls_after(setup, 600);
  EXPECT_LT(figures::overlaps(balls).worst, 0.05);
  EXPECT_NEAR(figures::energy(balls, setup.spec) / figures::energy(setup.balls, setup.spec), 1,
              1e-4);
}

TEST(SameCentre, BallsOnTheFloorSpreadIntoAPile) {
  setups::Setup setup{{200, 1000, 1000, 0.5F}};
  for (Handle i = 0; i < 50; ++i) {
    setup.balls.push_back({i, 100, 990, 0, 0, 10});
  }
  Solid solid = setups::build(setup);
  for (int tick = 0; tick < 600; ++tick) {
    solid.step();
    ASSERT_LT(fastest(balls_of(solid)), 500) << tick;
  }
  EXPECT_LT(figures::overlaps(balls_of(solid)).worst, 0.05);
}

}  // namespace
}  // namespace ballworld::sim::physics
