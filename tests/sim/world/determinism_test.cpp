#include <fstream>
#include <iterator>
#include <random>

#include "server/threads/workers.hpp"
#include "tests/sim/world/support.hpp"

namespace ballworld::sim::world_tests {
namespace {

// Its own text, so that the built-in scenes can change without touching what is pinned here.
Scene every_rule() {
  return checked(protocol::parse_scene(R"({"zones": [
      {"name": "board", "rule": "solid", "width": 300, "height": 400, "count": 8, "radius": [5, 7],
       "board": {"recycle": true}},
      {"name": "lesson", "rule": "galton", "width": 400, "height": 400, "rows": 4},
      {"name": "pit", "rule": "solid", "width": 150, "height": 300, "gravity": 1000,
       "restitution": 0.3, "count": 40, "pegs": [{"x": 70, "y": 150, "radius": 15}]},
      {"name": "soft", "rule": "spring", "width": 400, "height": 300, "count": 10, "min_speed": 200},
      {"name": "meet", "rule": "encounter", "width": 400, "height": 300, "count": 10}]})"));
}

// The command log: what happens at a step depends on its number alone.
void play(World& world, unsigned step) {
  std::mt19937 random(step);
  const std::size_t zone = random() % 5;
  const auto count = static_cast<std::uint32_t>(1 + (random() % 6));
  switch (random() % 16) {
    case 0:
      world.drop({.zone = zone % 2, .x = 100, .count = 4 * count, .owner = step});
      break;
    case 1:
    case 2:
      world.spawn({.zone = zone, .x = 60, .y = 60, .count = count, .owner = step});
      world.spawn({.zone = zone});
      break;
    case 3:
      world.remove(zone, std::vector<BallId>{random() % 100, world.next_ball() - count});
      break;
    default:
      world.step();
  }
}

std::uint64_t hash_after_log(std::uint64_t seed, Engine engine = {}) {
  World world(every_rule(), Origin{seed}, engine);
  for (unsigned step = 0; step < 800; ++step) {
    play(world, step);
  }
  return world.hash();
}

// If this fails after a change that was meant, raise `kPhysicsVersion` and pin the new hash.
TEST(Determinism, TheHashIsPinnedOnEveryEngine) {
  constexpr std::uint64_t kPinned = 10269884952975016617U;
  const auto workers = server::make_workers(3);
  EXPECT_EQ(kPhysicsVersion, 2U);
  EXPECT_EQ(hash_after_log(1), kPinned);
  EXPECT_EQ(hash_after_log(1, {.simd = false}), kPinned);
  EXPECT_EQ(hash_after_log(1, {workers.get()}), kPinned);
  EXPECT_NE(hash_after_log(2), kPinned);
}

TEST(Determinism, ALargeWorldIsTheSameOnEveryEngine) {
  const auto workers = server::make_workers(3);
  const auto hash_on = [](Engine engine) {
    World world(built_in("storm"), Origin{}, engine);
    run(world, long_run() ? 600 : 5);
    return world.hash();
  };
  EXPECT_EQ(hash_on({workers.get()}), hash_on({.simd = false}));
}

TEST(Determinism, SavingRestoringAndLookingAfterEveryCommandAndTickChangeNothing) {
  const Scene scene = every_rule();
  World straight(scene, Origin{3});
  World restored(scene, Origin{3});
  for (unsigned step = 0; step < 800; ++step) {
    play(straight, step);
    play(restored, step);
    restored.capture(step % 5);
    restored = World(scene, restored.save(), {.simd = step % 2 == 0});
    ASSERT_EQ(restored.hash(), straight.hash()) << "step " << step;
  }
}

TEST(Determinism, ASleepingPileIsRestoredAsleep) {
  World straight(built_in("pit"));
  run(straight, 15 * kTicksPerSecond);
  World restored(straight.scene(), straight.save());
  for (World* world : {&straight, &restored}) {
    world->spawn({.x = 100, .y = 100, .vy = 500});
    run(*world, 120);
  }
  EXPECT_EQ(restored.hash(), straight.hash());
}

TEST(Determinism, TheFirstTickAndIdChangeNoFall) {
  const auto slots_from = [](Origin origin) {
    World world(built_in("plinko"), origin);
    world.drop({.count = 100});
    std::vector<std::pair<BallId, std::uint32_t>> slots;
    for (const Landing& landing : world.settle(0)) {
      slots.emplace_back(landing.ball - origin.first_ball, landing.slot);
    }
    return slots;
  };
  EXPECT_EQ(slots_from({}), slots_from({.tick = 12'345, .first_ball = 1ULL << 40U}));
}

// The file was saved by release 1.0.0 part of the way through the log, with drops waiting.
// Every later release must go on from it: never write it again.
TEST(Checkpoints, FormatOneGoesOnUnderOtherPhysics) {
  std::ifstream file(BALLWORLD_SOURCE_DIR "/tests/sim/world/format_1.checkpoint", std::ios::binary);
  World world(every_rule(), Checkpoint{{std::istreambuf_iterator(file), {}}, "ignored", 0});
  EXPECT_EQ(world.tick(), 190U);
  EXPECT_EQ(world.next_ball(), 413U);
  EXPECT_EQ(total(world.slot_counts(0)), 17U);
  EXPECT_EQ(world.settle(0).size(), 163U);
  EXPECT_EQ(world.settle(1).size(), 42U);
  run(world, 60);
  for (std::size_t zone = 2; zone < 5; ++zone) {
    EXPECT_GT(world.ball_count(zone), 9U);
    EXPECT_TRUE(all_inside(world.capture(zone), world.scene().zones[zone], 0.5F));
  }
}

TEST(Checkpoints, DamageIsRefused) {
  const Scene scene = every_rule();
  World world(scene);
  const Checkpoint earlier = world.save();
  run(world, 30);
  const Checkpoint whole = world.save();
  const auto expect_refused = [](const Scene& of, const Checkpoint& checkpoint, const char* cause) {
    EXPECT_THAT([&] { return World(of, checkpoint); },
                testing::ThrowsMessage<std::invalid_argument>(testing::HasSubstr(cause)));
  };
  for (std::size_t at = 0; at < whole.balls.size(); at += 37) {
    Checkpoint flipped = whole;
    flipped.balls[at] ^= 1;
    expect_refused(scene, flipped, "damaged");
    expect_refused(scene, {whole.balls.substr(0, at), whole.solver}, "damaged");
  }
  expect_refused(scene, {whole.balls, earlier.solver}, "damaged");
  expect_refused(scene, {whole.balls, ""}, "damaged");
  expect_refused(built_in("arcade"), whole, "another scene");
  Checkpoint newer = whole;
  newer.balls[4] = 2;
  expect_refused(scene, newer, "newer release");
}

}  // namespace
}  // namespace ballworld::sim::world_tests
