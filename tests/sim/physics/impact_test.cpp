#include <complex>

#include "tests/sim/physics/checks.hpp"

namespace ballworld::sim::physics {
namespace {

using Point = std::complex<double>;

constexpr std::array kAngles{0.1, 0.8, 1.5, 2.2, 2.9, 3.6, 4.3, 5.0, 5.7};
constexpr double kImpactAt = 1.4 * kSecondsPerTick;

/// A ball that gravity will bring to `place`, with `velocity`, at `kImpactAt`.
Ball arriving(Handle handle, Point place, Point velocity, float radius, double gravity) {
  const Point start = velocity - Point(0, gravity * kImpactAt);
  const Point from = place - (start + velocity) * (kImpactAt / 2);
  return {handle,
          static_cast<float>(from.real()),
          static_cast<float>(from.imag()),
          static_cast<float>(start.real()),
          static_cast<float>(start.imag()),
          radius};
}

/// Expects a ball, after two ticks, to be where it would be had it left `place` with `velocity`.
void expect_departed(const Ball& ball, Point place, Point velocity, double gravity) {
  const double since = 2 * kSecondsPerTick - kImpactAt;
  const Point now = velocity + Point(0, gravity * since);
  const double tolerance = 0.3 + 1e-3 * std::abs(velocity);
  EXPECT_LT(std::abs(Point(ball.vx, ball.vy) - now), tolerance);
  EXPECT_LT(std::abs(Point(ball.x, ball.y) - place - (velocity + now) * (since / 2)),
            0.01 + tolerance * since);
}

struct Shot {
  SolidSpec spec;
  Point normal;    // from the ball towards what it hits
  Point velocity;  // as it hits
  double approach;

  [[nodiscard]] Point bounced() const {
    return velocity - normal * ((1 + spec.restitution) * approach);
  }
};

/// Every mix of gravity, restitution, speed above the resting speed, and slant.
template <class Check>
void for_each_shot(Point normal, const Check& check) {
  for (const float gravity : {0.0F, 1000.0F}) {
    for (const float restitution : {0.0F, 0.3F, 0.8F, 1.0F}) {
      for (const double approach : {gravity == 0 ? 1.0 : 75.0, 300.0, 2500.0}) {
        for (const double slant : {0.0, 0.4, -1.5}) {
          if (gravity != 0 && restitution * approach < 40) {
            continue;  // it would come to rest, or land again
          }
          SCOPED_TRACE(testing::Message()
                       << "gravity " << gravity << ", restitution " << restitution << ", approach "
                       << approach << ", slant " << slant << ", normal " << normal);
          check(Shot{{400, 400, gravity, restitution},
                     normal,
                     normal * Point(1, slant) * approach,
                     approach});
        }
      }
    }
  }
}

TEST(Restitution, HoldsAgainstEachWall) {
  for (const Point normal : {Point(1, 0), Point(-1, 0), Point(0, 1), Point(0, -1)}) {
    for_each_shot(normal, [](const Shot& shot) {
      const Point place = Point(200, 200) + shot.normal * 195.0;
      const Ball ball = arriving(0, place, shot.velocity, 5, shot.spec.gravity);
      expect_departed(balls_after({shot.spec, {ball}}, 2)[0], place, shot.bounced(),
                      shot.spec.gravity);
    });
  }
}

TEST(Restitution, HoldsAgainstPegsAndBarriersAtEveryAngle) {
  for (const double angle : kAngles) {
    for_each_shot(std::polar(1.0, angle), [](const Shot& shot) {
      const Point place = Point(200, 200) - shot.normal * 11.0;
      const Ball ball = arriving(0, place, shot.velocity, 7, shot.spec.gravity);
      setups::Setup peg{shot.spec, {ball}};
      peg.spec.pegs = {{200, 200, 4}};
      expect_departed(balls_after(peg, 2)[0], place, shot.bounced(), shot.spec.gravity);

      const auto along = static_cast<std::complex<float>>(shot.normal * Point(0, 150));
      setups::Setup barrier{shot.spec, {ball}};
      barrier.spec.barriers = {
          {200 - along.real(), 200 - along.imag(), 200 + along.real(), 200 + along.imag(), 4}};
      expect_departed(balls_after(barrier, 2)[0], place, shot.bounced(), shot.spec.gravity);
    });
  }
}

TEST(Restitution, HoldsBetweenBallsWhoseMassGoesByArea) {
  for (const double angle : kAngles) {
    for_each_shot(std::polar(1.0, angle), [](const Shot& shot) {
      const double gravity = shot.spec.gravity;
      const Point centre(200, 200);
      const Point drift(30, -20);
      const Point place = centre - shot.normal * 12.0;
      const std::vector<Ball> balls =
          balls_after({shot.spec,
                       {arriving(0, place, shot.velocity + drift, 4, gravity),
                        arriving(1, centre, drift, 8, gravity)}},
                      2);
      const Point change = shot.bounced() - shot.velocity;  // shared 4 to 1
      expect_departed(balls[0], place, shot.velocity + drift + 0.8 * change, gravity);
      expect_departed(balls[1], centre, drift - 0.2 * change, gravity);
    });
  }
}

TEST(Restitution, EndsAtTheRestingSpeed) {
  const SolidSpec spec{100, 100, 1000, 0.9F};
  ASSERT_NEAR(resting_speed(spec), 33.3, 0.1);
  for (const float arrival : {30.0F, 37.0F}) {
    Solid solid = setups::build({spec, {{0, 50, 95 - arrival * arrival / 2000, 0, 0, 5}}});
    float fastest_up = 0;
    for (int tick = 0; tick < 6; ++tick) {
      solid.step();
      fastest_up = std::max(fastest_up, -solid.balls().vy[0]);
    }
    EXPECT_EQ(fastest_up > 10, arrival > resting_speed(spec)) << arrival << " " << fastest_up;
  }
}

TEST(Impacts, PassAlongARowWithinOneTick) {
  for (const float gravity : {0.0F, 1000.0F}) {
    setups::Setup row{{1000, 100, gravity, 1}, {{0, 100, 95, 600, 0, 5}}};
    for (Handle i = 1; i <= 5; ++i) {
      row.balls.push_back({i, 105 + 10 * static_cast<float>(i), 95, 0, 0, 5});
    }
    for (const Ball& ball : balls_after(row, 1)) {
      EXPECT_NEAR(ball.vx, ball.handle == 5 ? 600 : 0, 0.1) << ball.handle << " " << gravity;
    }
  }
}

TEST(Tunnelling, TheSmallestBallAtTopSpeedAlwaysBounces) {
  for (int offset = 0; offset < 20; ++offset) {
    SCOPED_TRACE(offset);
    const Ball shot{0,
                    100 + 8.3F * static_cast<float>(offset),
                    500 + 0.14F * static_cast<float>(offset - 10),
                    kMaxSpeed,
                    0,
                    kMinRadius};
    const SolidSpec box{1000, 1000};
    setups::Setup peg{box, {shot}};
    peg.spec.pegs = {{500, 500, 2}};
    EXPECT_LT(balls_after(peg, 3)[0].vx, 0);

    setups::Setup divider{box, {shot}};
    divider.spec.barriers = {{500, 400, 500, 600, 0.5F}};
    EXPECT_EQ(balls_after(divider, 3)[0].vx, -kMaxSpeed);

    const Ball oncoming{1, 900, 500, -kMaxSpeed, 0, kMinRadius};
    EXPECT_LT(balls_after({box, {shot, oncoming}}, 3)[0].vx, 0);
  }
}

TEST(Tunnelling, ABallStruckWithinTheTickStopsAtTheNextBallAndAtADivider) {
  // Slow balls far away size the grid for slow balls.
  setups::Setup setup = setups::gas(400);
  setup.spec.width = 2000;
  setup.spec.barriers = {{1100, 0, 1100, 100, 0.5F}};
  setup.balls.push_back({400, 1000, 50, kMaxSpeed, 0, 2});
  setup.balls.push_back({401, 1020, 50, 0, 0, 2});
  setup.balls.push_back({402, 1070, 50, 0, 0, 2});
  const std::vector<Ball> balls = balls_after(setup, 1);
  // The blow goes 16 + 46 + 27.5 units out to the divider, and 27.5 + 46 back.
  EXPECT_NEAR(balls[402].x, 1070, 0.01);
  EXPECT_NEAR(balls[401].x, 1020, 0.01);
  EXPECT_NEAR(balls[400].x, 1016 - (kMaxSpeed / 60 - 163), 0.01);
}

TEST(Energy, StaysWithinATenthOfAPercentForTenMinutes) {
  for (const float gravity : {0.0F, 1000.0F}) {
    setups::Setup setup{{400, 400, gravity, 1}};
    setup.spec.pegs = {{200, 350, 20}, {80, 380, 4}};
    setups::Dice dice(5);
    setup.balls = setups::on_grid(20, 5, 70, {2, 25}, dice);
    for (Ball& ball : setup.balls) {
      dice.launch(ball, dice.between(100, 300));
    }
    const double before = figures::energy(setup.balls, setup.spec);
    const int ticks = static_cast<int>(gravity == 0 ? 36'000 : scaled(9'000, 36'000));
    EXPECT_NEAR(figures::energy(balls_after(setup, ticks), setup.spec) / before, 1, 1e-3)
        << gravity;
  }
}

TEST(Energy, ALoneBallKeepsItsHeight) {
  const setups::Setup setup{{100, 500, 1000, 1}, {{0, 50, 100, 37, 0, 7}}};
  EXPECT_NEAR(figures::energy(balls_after(setup, 36'000), setup.spec) /
                  figures::energy(setup.balls, setup.spec),
              1, 1e-3);
}

/// Expects an elastic zone to keep its energy, and no two balls to overlap after any tick.
void expect_elastic(const setups::Setup& setup, std::uint32_t ticks) {
  Solid solid = setups::build(setup);
  for (std::uint32_t tick = 0; tick < ticks; ++tick) {
    solid.step();
    ASSERT_LT(figures::overlaps(balls_of(solid)).worst, 0.005) << "tick " << tick;
  }
  EXPECT_NEAR(
      figures::energy(balls_of(solid), setup.spec) / figures::energy(setup.balls, setup.spec), 1,
      1e-4);
}

TEST(Energy, AGasOfSeveralStripsKeepsItAndStaysApart) {
  setups::Setup setup = setups::gas(34'000);
  setups::Dice dice(9);
  for (std::size_t i = 0; i < setup.balls.size(); i += 300) {
    dice.launch(setup.balls[i], kMaxInputSpeed);
  }
  expect_elastic(setup, scaled(8, 600));
}

TEST(Energy, ADenseFastGasKeepsItAndStaysApart) {
  for (const float gravity : {0.0F, 1000.0F}) {
    setups::Setup setup = setups::dense_gas(400, 2'000);
    setup.spec.gravity = gravity;
    expect_elastic(setup, scaled(4, 200));
  }
}

TEST(Energy, ADenseGasOfSeveralStripsKeepsItAndStaysApart) {
  expect_elastic(setups::dense_gas(34'000, 120), scaled(2, 60));
}

TEST(Impacts, AreThoseOfPlayingEachInTurn) {
  for (std::uint32_t seed = 1; seed <= scaled(4, 100); ++seed) {
    // Each ball has a few impacts. Many more, and rounding alone would part the two.
    setups::Setup setup = seed % 2 == 0 ? setups::dense_gas(200, 60, seed) : setups::gas(200, seed);
    if (seed % 2 == 1) {
      setups::Dice dice(seed);
      std::ranges::for_each(setup.balls, [&](Ball& ball) { dice.launch(ball, 700); });
    }
    const std::vector<Ball> expected = figures::played_in_turn(setup.balls, setup.spec);
    for (const Ball& ball : balls_after(setup, 1)) {
      const Ball& other = expected[ball.handle];
      ASSERT_LT(std::hypot(ball.x - other.x, ball.y - other.y), 0.05)
          << "seed " << seed << ", ball " << ball.handle;
    }
  }
}

TEST(Pegs, ReportEachStrikeOnce) {
  setups::Setup setup{{300, 100}, {{0, 150, 50, 600, 0, 5}}};
  setup.spec.pegs = {{200, 50, 4}, {150, 20, 4}, {100, 50, 4}};
  Solid solid = setups::build(setup);
  run_for(solid, 5);
  EXPECT_EQ(solid.take_peg_hits(), std::vector{0U});
  EXPECT_TRUE(solid.take_peg_hits().empty());
  run_for(solid, 60);
  EXPECT_EQ(solid.take_peg_hits(), (std::vector{0U, 2U}));
}

TEST(LoneBalls, EachMovesExactlyAsItWouldAlone) {
  setups::Setup board = setups::plinko(100);
  board.spec.barriers = {{70, 200, 70, 400, 1}, {0, 100, 0, 100, 16}};
  setups::Dice dice(4);
  for (Ball& ball : board.balls) {
    ball = {ball.handle, dice.between(20, 140), 10, 0, 0, 7};
  }
  setups::Setup together = board;
  together.spec.lone = true;
  for (const Ball& ball : balls_after(together, 200)) {
    if (ball.handle % 5 == 0) {
      const Ball alone = balls_after({board.spec, {board.balls[ball.handle]}}, 200)[0];
      EXPECT_EQ(ball.x, alone.x);
      EXPECT_EQ(ball.y, alone.y);
    }
  }
}

}  // namespace
}  // namespace ballworld::sim::physics
