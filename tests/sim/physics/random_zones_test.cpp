#include <hwy/targets.h>

#include <thread>

#include "server/threads/workers.hpp"
#include "sim/physics/spring.hpp"
#include "tests/sim/physics/checks.hpp"

namespace ballworld::sim::physics {
namespace {

/// A zone cut in two by a thin divider, with any gravity, restitution, sizes and speeds.
setups::Setup random_zone(std::uint32_t seed) {
  setups::Dice dice(seed);
  const auto one_of = [&](std::initializer_list<float> values) {
    return std::data(values)[static_cast<int>(dice.between(0, static_cast<float>(values.size())))];
  };
  const float largest = one_of({2, 6, 30, 200});
  const float width = largest * dice.between(10, 40);
  const float height = largest * dice.between(5, 40);
  setups::Setup setup{
      {width, height, one_of({0, 0, 30, 1000, 10'000}), one_of({0, 0.5F, 0.9F, 1})}};
  setup.spec.barriers = {{width / 2, 0, width / 2, height, 0.5F}};
  for (int peg = 0; peg < 6; ++peg) {
    setup.spec.pegs.push_back(
        {dice.between(0, width), dice.between(0, height), dice.between(1, largest)});
  }
  const float fastest = one_of({30, 300, kMaxInputSpeed, kMaxSpeed});
  Solid placed(setup.spec);
  for (int attempt = 0; attempt < 120; ++attempt) {
    Ball ball{static_cast<Handle>(setup.balls.size()), dice.between(0, width),
              dice.between(0, height)};
    ball.radius = dice.between(kMinRadius, std::max(one_of({0.1F, 1}) * largest, kMinRadius));
    dice.launch(ball, dice.between(0, fastest));
    if (placed.is_free(ball.x, ball.y, ball.radius)) {
      placed.add(ball);
      setup.balls.push_back(ball);
    }
  }
  return setup;
}

TEST(RandomZones, NothingEscapesCrossesTheDividerOrGainsEnergy) {
  for (std::uint32_t seed = 1; seed <= scaled(40, 3'000); ++seed) {
    const setups::Setup setup = random_zone(seed);
    SCOPED_TRACE(testing::Message() << "seed " << seed << ", gravity " << setup.spec.gravity
                                    << ", restitution " << setup.spec.restitution);
    Solid solid = setups::build(setup);
    for (int round = 0; round < 6; ++round) {
      run_for(solid, 10);
      ASSERT_TRUE(all_inside(solid, setup.spec));
    }
    const std::vector<Ball> balls = balls_of(solid);
    const float middle = setup.spec.width / 2;
    for (const Ball& ball : balls) {
      ASSERT_EQ(ball.x < middle, setup.balls[ball.handle].x < middle) << ball.handle;
    }
    EXPECT_LT(figures::energy(balls, setup.spec) / figures::energy(setup.balls, setup.spec), 1.002);
  }
}

TEST(RandomZones, GoOnAlikeFromASaveAtAnyTick) {
  for (std::uint32_t seed = 1; seed <= scaled(12, 300); ++seed) {
    const setups::Setup setup = seed == 1 ? setups::pile(40) : random_zone(seed);
    Solid steady = setups::build(setup);
    Solid resumed = setups::build(setup);
    for (std::uint32_t tick = 0; tick < (seed == 1 ? 300 : 30); ++tick) {
      Solid next(setup.spec);
      for (std::size_t i = 0; i < resumed.balls().size(); ++i) {
        next.add(resumed.balls()[i]);
      }
      next.restore(resumed.save());
      resumed = std::move(next);
      if (tick == 250) {
        ASSERT_GT(resumed.sleeping_count(), 0U);
        steady.remove(std::array{30U});
        resumed.remove(std::array{30U});
      }
      steady.step();
      resumed.step();
      ASSERT_EQ(figures::hash(resumed.balls()), figures::hash(steady.balls()))
          << "seed " << seed << ", tick " << tick;
    }
  }
}

TEST(SavedSolver, IsRefusedWhenDamaged) {
  Solid solid = setups::build(setups::pile(40));
  run_for(solid, 60);
  const std::string saved = solid.save();
  EXPECT_THROW(solid.restore(saved.substr(0, saved.size() - 1)), std::invalid_argument);
  EXPECT_THROW(solid.restore(saved + "more"), std::invalid_argument);
  EXPECT_THROW(solid.restore(std::string(saved.size(), '\xFF')), std::invalid_argument);
}

/// One hash of all three rules, in zones small enough for any engine.
std::uint64_t hash_of_small_zones(Engine engine) {
  std::uint64_t hash = 0;
  for (const setups::Setup& setup : {setups::gas(300), setups::plinko(100), setups::pile(200),
                                     random_zone(1), random_zone(2), random_zone(3)}) {
    Solid solid = setups::build(setup, engine);
    Spring spring({.width = setup.spec.width, .height = setup.spec.height}, engine);
    std::ranges::for_each(setup.balls, [&](const Ball& ball) { spring.add(ball); });
    for (int tick = 0; tick < 80; ++tick) {
      setups::advance(solid, setup);
      spring.step();
    }
    hash = (hash * 31 + figures::hash(solid.balls())) * 31 + figures::hash(spring.balls());
  }
  const setups::Field field = setups::field(300);
  Encounter encounter(field.side, field.side, engine);
  std::ranges::for_each(field.gliders, [&](const Glider& glider) { encounter.add(glider); });
  encounter.step();
  return hash * 31 + figures::hash(encounter.balls()) + std::ranges::count(encounter.meeting(), 1);
}

// A change to this number needs a new kPhysicsVersion.
constexpr std::uint64_t kSmallZonesHash = 18181580309404136393U;

TEST(OneHash, AtEveryVectorWidthFromEveryCompiler) {
  EXPECT_EQ(hash_of_small_zones({.simd = false}), kSmallZonesHash);
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    hwy::GetChosenTarget().Update(target);
    EXPECT_EQ(hash_of_small_zones({}), kSmallZonesHash) << hwy::TargetName(target);
  }
  hwy::SetSupportedTargetsForTest(0);
  hwy::GetChosenTarget().Update(hwy::SupportedTargets());
}

/// A new thread for each job, last first: what ThreadSanitizer can follow.
class ThreadPerJob final : public Workers {
 public:
  [[nodiscard]] std::size_t thread_count() const override { return 3; }

  void run(std::size_t count, const std::function<void(std::size_t)>& job) override {
    std::vector<std::jthread> threads;
    while (count-- > 0) {
      threads.emplace_back(job, count);
    }
  }
};

TEST(OneHash, OnAnyNumberOfThreads) {
  constexpr std::uint32_t kBalls = 34'000;  // four strips
  setups::Setup gas = setups::gas(kBalls);
  gas.balls[kBalls / 2].radius = 100;
  gas.balls[kBalls / 4].vy = kMaxSpeed;
  setups::Setup heap = setups::gas(kBalls);
  heap.spec.gravity = 1000;
  heap.spec.restitution = 0;
  for (Ball& ball : heap.balls) {
    ball = {ball.handle, ball.x * 0.55F + 6, ball.y * 0.55F + 6,
            ball.vx / 8, ball.vy / 8,        ball.radius};
  }
  const auto hash_on = [&](Workers* workers) {
    std::uint64_t hash = 0;
    for (const setups::Setup* setup : {&gas, &heap}) {
      Solid solid = setups::build(*setup, {workers});
      run_for(solid, static_cast<int>(scaled(3, 100)));
      hash = hash * 31 + figures::hash(solid.balls());
    }
    Spring spring({.width = heap.spec.width, .height = heap.spec.height}, {workers});
    std::ranges::for_each(heap.balls, [&](const Ball& ball) { spring.add(ball); });
    spring.step();
    return hash * 31 + figures::hash(spring.balls());
  };
  const std::uint64_t alone = hash_on(nullptr);
  ThreadPerJob per_job;
  EXPECT_EQ(hash_on(&per_job), alone);
  EXPECT_EQ(hash_on(server::make_workers(0).get()), alone);
}

}  // namespace
}  // namespace ballworld::sim::physics
