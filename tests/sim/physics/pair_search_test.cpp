#include "sim/physics/spring.hpp"
#include "tests/sim/physics/checks.hpp"

// The search is tested through the two rules that show each pair: against a check of all pairs.
namespace ballworld::sim::physics {
namespace {

struct Scatter {
  const char* name;
  std::uint32_t count;
  float width;
  float height;
  float patch;  // the side of the square that most balls are in
  Range radius;
  std::uint32_t giants;
};

void PrintTo(const Scatter& scatter, std::ostream* out) {
  *out << scatter.name;
}

std::vector<Ball> scattered(const Scatter& scatter) {
  setups::Dice dice(7);
  std::vector<Ball> balls;
  for (std::uint32_t i = 0; i < scatter.count; ++i) {
    const float radius = i < scatter.giants ? dice.between(20, kMaxRadius)
                                            : dice.between(scatter.radius.min, scatter.radius.max);
    const float patch = i % 50 == 49 ? kMaxZoneSide : scatter.patch;
    const auto along = [&](float side) {
      return radius + dice.between(0, std::min(patch, side - 2 * radius));
    };
    balls.push_back({i, along(scatter.width), along(scatter.height), 0, 0, radius});
  }
  return balls;
}

/// Visits each pair that overlaps. It skips only pairs too far apart in x to do so.
template <class Visit>
void for_each_overlap(std::vector<Ball> balls, const Visit& visit) {
  std::ranges::sort(balls, {}, [](const Ball& ball) { return ball.x - ball.radius; });
  const Ball* end = balls.data() + balls.size();
  for (const Ball* a = balls.data(); a != end; ++a) {
    for (const Ball* b = a + 1; b != end && b->x - b->radius < a->x + a->radius + 1; ++b) {
      const float dx = a->x - b->x;
      const float dy = a->y - b->y;
      if (dx * dx + dy * dy < (a->radius + b->radius) * (a->radius + b->radius)) {
        visit(*a, *b);
      }
    }
  }
}

class PairSearchTest : public testing::TestWithParam<Scatter> {};

TEST_P(PairSearchTest, EncounterFlagsEqualThoseOfAllPairs) {
  const std::vector<Ball> balls = scattered(GetParam());
  Encounter encounter(GetParam().width, GetParam().height);
  for (const Ball& ball : balls) {
    const Ball& goal = balls[ball.handle * 7 % balls.size()];
    encounter.add({ball.handle, ball.radius, ball.x, ball.y, goal.x, goal.y, 400});
  }
  for (int tick = 0; tick < 2; ++tick) {
    std::vector<std::uint8_t> expected(balls.size());
    for_each_overlap(figures::listed(encounter.balls()), [&](const Ball& a, const Ball& b) {
      expected[a.handle] = expected[b.handle] = 1;
    });
    EXPECT_TRUE(std::ranges::equal(encounter.meeting(), expected)) << "tick " << tick;
    encounter.step();
  }
}

TEST_P(PairSearchTest, SpringKicksEachOverlappingPairOnce) {
  const std::vector<Ball> balls = scattered(GetParam());
  constexpr float kSpring = 0.001F;  // weak, so that no crowd reaches the top speed
  Spring spring({.width = GetParam().width, .height = GetParam().height, .spring = kSpring});
  std::ranges::for_each(balls, [&](const Ball& ball) { spring.add(ball); });
  spring.step();

  std::vector<std::array<double, 2>> expected(balls.size());
  for_each_overlap(balls, [&](const Ball& a, const Ball& b) {
    const std::array apart{double{b.x} - a.x, double{b.y} - a.y};
    const double distance = std::hypot(apart[0], apart[1]);
    const double kick = kSpring * (a.radius + b.radius - distance) * kTicksPerSecond;
    for (const std::size_t axis : {0, 1}) {
      expected[a.handle][axis] -= kick * apart[axis] / distance;
      expected[b.handle][axis] += kick * apart[axis] / distance;
    }
  });
  for (const Ball& ball : figures::listed(spring.balls())) {
    const auto [vx, vy] = expected[ball.handle];
    ASSERT_LT(std::hypot(ball.vx - vx, ball.vy - vy), 1e-3 + 1e-5 * std::hypot(vx, vy))
        << "ball " << ball.handle;
  }
}

INSTANTIATE_TEST_SUITE_P(
    Scatters, PairSearchTest,
    testing::Values(Scatter{"one", 1, 100, 100, 100, {5, 5}, 0},
                    Scatter{"few", 20, 300, 200, 300, {10, 35}, 0},
                    Scatter{"even", 2'000, 3'000, 3'000, 3'000, {10, 35}, 0},
                    Scatter{"giants", 3'000, 2'000, 1'500, 2'000, {2, 5}, 12},
                    Scatter{"all_sizes", 600, 6'000, 6'000, 6'000, {2, 200}, 0},
                    Scatter{"corner_of_a_huge_zone", 3'000, 1e5F, 1e5F, 900, {2, 6}, 6},
                    Scatter{"crowd", 600, 1'000, 1'000, 12, {3, 6}, 0},
                    Scatter{"several_strips", 34'000, 1e5F, 420, 1e5F, {3, 8}, 20}),
    testing::PrintToStringParamName());

TEST(SpringRule, MovesThenBouncesOffWallsThenSlows) {
  Spring spring({.width = 100, .height = 100, .bounce = 0.8F, .friction = 0.5F});
  spring.add({0, 88, 50, 300, -120, 10});
  spring.step();
  const Ball ball = spring.balls()[0];
  EXPECT_FLOAT_EQ(ball.x, 90);
  EXPECT_FLOAT_EQ(ball.y, 48);
  EXPECT_FLOAT_EQ(ball.vx, -120);
  EXPECT_FLOAT_EQ(ball.vy, -60);
}

TEST(SpringRule, PartsBallsWithOneCentre) {
  Spring spring({.width = 100, .height = 100});
  spring.add({0, 50, 50, 0, 0, 10});
  spring.add({1, 50, 50, 0, 0, 10});
  spring.step();
  const BallView balls = spring.balls();
  EXPECT_NEAR(std::hypot(balls.vx[0], balls.vy[0]), 0.03 * 20 * kTicksPerSecond, 1e-3);
  EXPECT_EQ(balls.vx[0], -balls.vx[1]);
  EXPECT_EQ(balls.vy[0], -balls.vy[1]);
}

TEST(EncounterRule, GlidesThereAndBackAtOneSpeed) {
  Encounter encounter(500, 500);
  encounter.add({0, 10, 400, 400, 400, 400, 100});
  encounter.add({1, 10, 20, 30, 420, 230, 400});
  encounter.remove(std::array{0U});
  for (int tick = 1; tick <= 900; ++tick) {
    encounter.step();
    const int along = 400 - std::abs(tick % 800 - 400);
    ASSERT_NEAR(encounter.balls().x[0], 20 + along, 1e-3);
    ASSERT_NEAR(encounter.balls().y[0], 30 + along / 2.0, 1e-3);
    ASSERT_FLOAT_EQ(encounter.balls().vx[0], tick % 800 < 400 ? 60 : -60);
  }
  EXPECT_EQ(encounter.glider(0).phase, 100U);
}

TEST(FreePlaces, AgreeWithAllPairsAsBallsAreAdded) {
  const SolidSpec spec{.width = 600,
                       .height = 400,
                       .pegs = {{200, 200, 90}, {400, 100, 4}},
                       .barriers = {{450, 200, 450, 400, 2}}};
  Solid solid(spec);
  std::vector<Ball> taken{{0, 200, 200, 0, 0, 90}, {0, 400, 100, 0, 0, 4}};
  setups::Dice dice(3);
  for (std::uint32_t i = 0; i < 1'500; ++i) {
    const Ball ball{i, dice.between(0, 600), dice.between(0, 400), 0, 0, dice.between(2, 14)};
    const auto touches = [&](const Ball& other) {
      return std::hypot(ball.x - other.x, ball.y - other.y) < ball.radius + other.radius;
    };
    const bool free = std::min({ball.x, ball.y, 600 - ball.x, 400 - ball.y}) >= ball.radius &&
                      !touches({0, 450, std::max(ball.y, 200.0F), 0, 0, 2}) &&
                      std::ranges::none_of(taken, touches);
    ASSERT_EQ(solid.is_free(ball.x, ball.y, ball.radius), free) << "try " << i;
    if (free) {
      solid.add(ball);
      taken.push_back(ball);
    }
  }
  EXPECT_GT(taken.size(), 200U);
}

}  // namespace
}  // namespace ballworld::sim::physics
