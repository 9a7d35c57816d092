#include <algorithm>
#include <random>

#include "ballworld/sim/layout.hpp"
#include "tests/sim/world/support.hpp"

namespace ballworld::sim::world_tests {
namespace {

Scene plinko_with(const std::string& board, const std::string& zone = "") {
  return scene_of(R"("rule": "solid", "width": 300, "height": 500, )" + zone + R"("board": {)" +
                  board + "}");
}

TEST(Plinko, TheBoardIsCentredAndStaggered) {
  const Layout layout =
      layout_of(scene_of(R"("rule": "solid", "width": 1000, "height": 800, "board": {})").zones[0]);
  EXPECT_EQ(layout.pegs[0].x, 410);
  EXPECT_EQ(layout.pegs[6].x, 590);
  EXPECT_EQ(layout.pegs[8].x, 425);
  EXPECT_EQ(layout.pegs[8].y - layout.pegs[0].y, 30);
  EXPECT_EQ(layout.pegs.front().y, 800 - layout.pegs.back().y);
  EXPECT_NEAR(layout.slots.front().x + layout.slots.back().x + layout.slots.back().width, 1000,
              1e-3);
  for (const Peg& peg : layout.pegs) {
    EXPECT_TRUE(std::ranges::any_of(
        layout.pegs, [&](const Peg& twin) { return twin.x == 1000 - peg.x && twin.y == peg.y; }));
  }
}

TEST(Plinko, ADropEntersWhereAimedHitsPegsAndLandsInTheSlotItWasLastSeenIn) {
  World world(built_in("plinko"));
  const Layout layout = layout_of(world.scene().zones[0]);
  for (int step = 0; step <= 60; ++step) {
    const auto x = static_cast<float>(5 * step);
    const BallId ball = world.drop({.x = x, .owner = 9}).first;
    ZoneFrame seen = world.capture(0);
    EXPECT_NEAR(seen.x[0], std::clamp(x, layout.mouth->left, layout.mouth->right), 3);
    EXPECT_EQ(seen.roster->color[0], 0xEF4444U);
    std::size_t hits = 0;
    std::vector<Landing> landed;
    while ((landed = run(world, 1)).empty()) {
      seen = world.capture(0);
      hits += seen.peg_hits.size();
      ASSERT_TRUE(all_inside(seen, world.scene().zones[0]));
    }
    EXPECT_GT(hits, 0U) << x;
    EXPECT_EQ(landed[0].ball, ball);
    EXPECT_EQ(landed[0].owner, 9U);
    EXPECT_TRUE(landed[0].dropped);
    const Slot& slot = layout.slots[landed[0].slot];
    EXPECT_NEAR(seen.x[0], slot.x + (slot.width / 2), slot.width / 2);
    EXPECT_EQ(world.ball_count(0), 0U);
  }
}

TEST(Plinko, ADropThatIsAlreadyInASlotLandsThereWhateverWasForeseen) {
  World world(built_in("plinko"));
  world.drop({.count = 100});
  const std::vector<Landing> foreseen = world.forecast(0)([] { return true; });
  run(world, 150);
  const Layout layout = layout_of(world.scene().zones[0]);
  const ZoneFrame frame = world.capture(0);
  int in_slots = 0;
  for (const Landing& landing : world.land(0, foreseen)) {
    const auto row = std::ranges::find(frame.roster->id, landing.ball) - frame.roster->id.begin();
    const auto& slot = layout.slots[landing.slot];
    if (row < std::ssize(frame.y) && frame.y[row] > slot.y) {
      ++in_slots;
      EXPECT_NEAR(frame.x[row], slot.x + slot.width / 2, slot.width / 2) << landing.ball;
    }
  }
  EXPECT_GT(in_slots, 3);
}

TEST(Plinko, CentreAndRandomAimIgnoreX) {
  World centre(plinko_with(R"("aim": "centre")"));
  centre.drop({.x = 60});
  EXPECT_NEAR(centre.capture(0).x[0], 150, 3);

  World left(plinko_with(R"("aim": "random")"));
  World right(plinko_with(R"("aim": "random")"));
  left.drop({.x = 60, .count = 5});
  right.drop({.x = 240, .count = 5});
  EXPECT_EQ(left.capture(0).x, right.capture(0).x);
}

TEST(Plinko, FiveHundredTapsAtTheCentreAllLandWithinTwentySeconds) {
  for (std::uint64_t seed = 1; seed <= 5; ++seed) {
    World world(built_in("plinko"), Origin{seed});
    for (OwnerId player = 1; player <= 500; ++player) {
      ASSERT_EQ(world.drop({.owner = player}).refusal, Refusal::none);
    }
    EXPECT_GT(world.ball_count(0), 9U);
    EXPECT_EQ(worst_overlap(world.capture(0)), 0);
    EXPECT_EQ(world.drops_in_play(0), 500U);
    EXPECT_EQ(run(world, 20 * kTicksPerSecond).size(), 500U);
  }
}

TEST(Plinko, TwoThousandDropsMayWaitAndSettlingLandsThemAll) {
  World world(built_in("plinko"));
  while (world.drop({}).refusal == Refusal::none) {
  }
  const std::size_t accepted = world.drops_in_play(0);
  EXPECT_EQ(accepted - world.ball_count(0), 2'000U);
  EXPECT_EQ(world.settle(0).size(), accepted);
  EXPECT_EQ(total(world.slot_counts(0)), accepted);
  EXPECT_EQ(world.tick(), 0U);
}

TEST(Plinko, EveryDropOfEveryCrowdLandsOnceAndMirrorSlotsAgree) {
  const std::size_t drops = long_run() ? 1'000'000 : 20'000;
  World world(built_in("plinko"));
  std::mt19937 crowds(1);
  std::vector<int> landings(drops + 1);
  for (std::size_t dropped = 0; dropped < drops;) {
    const auto count =
        static_cast<std::uint32_t>(std::min<std::size_t>(1 + (crowds() % 1'000), drops - dropped));
    dropped += world.drop({.count = count}).count;
    for (int tick = 0; world.drops_in_play(0) > 0; ++tick) {
      ASSERT_LT(tick, 40 * kTicksPerSecond);
      for (const Landing& landing : world.step()) {
        ++landings.at(landing.ball);
      }
    }
  }
  EXPECT_EQ(static_cast<std::size_t>(std::ranges::count(landings, 1)), drops);
  EXPECT_EQ(total(world.slot_counts(0)), drops);
  expect_mirror_slots_agree(world.slot_counts(0));
}

TEST(Plinko, ABallBalancedOnAnyPegOrDividerIsNudgedEitherWayAndLands) {
  Scene scene = built_in("plinko");
  const Layout layout = layout_of(scene.zones[0]);
  std::vector<Peg> perches = layout.pegs;
  for (const Wall& wall : layout.walls) {
    if (wall.y1 == layout.slots[0].y) {
      perches.push_back({wall.x1, wall.y1, wall.radius});
    }
  }
  ASSERT_EQ(perches.size(), layout.pegs.size() + 6);
  int left = 0;
  int right = 0;
  std::uint64_t seed = 0;
  for (const Peg& perch : perches) {
    scene.zones[0].balls = {{.x = perch.x, .y = perch.y - perch.radius - 7}};
    const bool against_a_side = std::abs(perch.x - 150) > 100;
    for (int trial = 0; trial < (long_run() ? 200 : 6); ++trial) {
      World world(scene, Origin{++seed});
      float moved = 0;
      while (world.step().empty()) {
        ASSERT_LT(world.tick(), 15U * kTicksPerSecond) << perch.x << ", " << perch.y;
        moved = std::abs(moved) > 5 ? moved : world.capture(0).x[0] - perch.x;
      }
      (moved < 0 ? left : right) += against_a_side ? 0 : 1;
    }
  }
  EXPECT_NEAR(left, right, 4.5 * std::sqrt(left + right));
}

TEST(Plinko, DropsLandPromptlyOnRandomBoards) {
  std::mt19937 random(7);
  const auto up_to = [&](unsigned most) { return static_cast<float>(random() % (most + 1)); };
  for (int trial = 0; trial < (long_run() ? 1'000 : 40); ++trial) {
    BoardSpec board{1 + static_cast<int>(up_to(11)), 3 + static_cast<int>(up_to(8)), 24 + up_to(40),
                    1 + up_to(5)};
    const float gap = board.spacing - (2 * board.peg_radius);
    ZoneSpec zone{.name = "board",
                  .width = (static_cast<float>(board.columns) + (up_to(8) / 4)) * board.spacing,
                  .height = ((static_cast<float>(board.rows) + 2) * board.spacing) + up_to(300),
                  .radius = {2, gap * (0.2F + (up_to(20) / 100))},
                  .gravity = 500 + up_to(2'500),
                  .restitution = up_to(8) / 10,
                  .board = board};
    World world({"random", {zone}}, Origin{random()});
    world.drop({.x = up_to(1) * zone.width, .count = 30});
    const Layout layout = layout_of(world.scene().zones[0]);
    while (world.drops_in_play(0) > 0) {
      ASSERT_LT(world.tick(), 25U * kTicksPerSecond) << "trial " << trial;
      world.step();
      for (const float x : world.capture(0).x) {
        ASSERT_LT(std::abs(x - (zone.width / 2)), (zone.width / 2) - layout.slots[0].x);
      }
    }
  }
}

TEST(Plinko, EvenABallThatBouncesForEverGetsASlot) {
  World world(
      plinko_with(R"("rows": 12, "peg_radius": 7.9)", R"("restitution": 1, "radius": 7, )"));
  world.drop({.count = 5});
  EXPECT_EQ(run(world, 70 * kTicksPerSecond).size(), 5U);
}

TEST(Plinko, SceneBallsLandAsDropsDoUnlessTheyRecycle) {
  World once(plinko_with("", R"("count": 10, )"));
  EXPECT_EQ(once.drops_in_play(0), 0U);
  const std::vector<Landing> landed = once.settle(0);
  ASSERT_EQ(landed.size(), 10U);
  EXPECT_FALSE(landed[0].dropped);

  World looping(plinko_with(R"("recycle": true)", R"("count": 60, )"));
  looping.drop({.count = 50});
  EXPECT_EQ(run(looping, 20 * kTicksPerSecond).size(), 50U);
  EXPECT_EQ(looping.capture(0).roster->id.back(), 60U);
  EXPECT_EQ(looping.ball_count(0), 60U);
  EXPECT_GT(total(looping.slot_counts(0)), 250U);
  EXPECT_TRUE(looping.settle(0).empty());
}

}  // namespace
}  // namespace ballworld::sim::world_tests
