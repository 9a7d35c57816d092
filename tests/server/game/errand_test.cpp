#include <gtest/gtest.h>

#include <set>

#include "server/game/limits.hpp"
#include "tests/server/game/rig.hpp"

namespace ballworld::server::game {
namespace {

constexpr const char* kTwoBoards = R"({"zones": [
    {"name": "plinko", "rule": "solid", "width": 300, "height": 500, "gravity": 1000, "board": {}},
    {"name": "galton", "rule": "galton", "width": 600, "height": 600}]})";
constexpr std::size_t kManyDrops = 3 * kMaxSettledPerTurn;

void fill_boards(Rig& rig) {
  rig.command(Rig::kHost, {{"type", "drop"}, {"zone", "plinko"}, {"count", 300}});
  rig.command(Rig::kHost, {{"type", "drop"}, {"zone", "galton"}, {"count", kManyDrops - 300}});
}

void expect_each_landed_once(Rig& rig, std::size_t drops) {
  const Json results = rig.results();
  std::set<sim::BallId> balls;
  for (const Json& result : results) balls.insert(result["ball"].get<sim::BallId>());
  EXPECT_EQ(results.size(), drops);
  EXPECT_EQ(balls.size(), drops);
}

TEST(Errand, TheWorldGoesOnWhileBoardsSettleAndLaterCommandsKeepTheirOrder) {
  for (const char* type : {"clear", "new_round"}) {
    Rig rig(kTwoBoards);
    fill_boards(rig);
    const std::uint64_t began = rig.latest->tick;
    rig.on_update = [](const Update& update) {
      EXPECT_LE(update.events.size(), kMaxSettledPerTurn);
    };
    const auto settling = rig.send(Rig::kHost, {{"type", type}});
    const Json later = rig.command(rig.join(), {{"type", "drop"}});
    EXPECT_EQ(rig.replies.at(settling)["tick"], began + 2);
    EXPECT_EQ(later["tick"], began + 3);
    EXPECT_EQ(rig.drops_in_play(), 1U);
    expect_each_landed_once(rig, kManyDrops);
  }
}

TEST(Errand, ACrashOrStopInTheMiddleKeepsWhatLandedAndLeavesTheRestInPlay) {
  const Json clear = {{"type", "clear"}, {"id", "a"}};
  for (const std::string ending : {"stop", "crash", "upgrade"}) {
    SCOPED_TRACE(ending);
    Rig rig(kTwoBoards);
    fill_boards(rig);
    rig.command(Rig::kHost, {{"type", "pause"}});
    const auto ticket = rig.send(Rig::kHost, clear);
    rig.run(2);
    const std::uint64_t hash = rig.authority->world().hash();
    const Json state = rig.get(QueryKind::state);
    if (ending == "stop") {
      rig.stop();
      EXPECT_EQ(outcome_of(rig.replies.at(ticket)), "unavailable");
    } else {
      rig.crash();
    }
    if (ending == "upgrade") rig.open_database().exec("UPDATE checkpoint SET physics_version = 0");

    rig.start();
    EXPECT_EQ(rig.authority->world().hash() == hash, ending != "upgrade");
    EXPECT_EQ(rig.get(QueryKind::state)["zones"], state["zones"]);
    EXPECT_EQ(rig.drops_in_play(), kMaxSettledPerTurn);
    EXPECT_EQ(rig.outcome(Rig::kHost, clear), "ack");
    expect_each_landed_once(rig, kManyDrops);
  }
}

TEST(Errand, ADropThatLandsByItselfMeanwhileLandsOnce) {
  Rig rig;
  rig.errands = std::launch::async;
  rig.start(kTwoBoards);
  fill_boards(rig);
  while (rig.latest->seq < 500) rig.run();
  const auto ticket = rig.send(Rig::kHost, {{"type", "new_round"}});
  while (!rig.replies.contains(ticket)) rig.run();
  expect_each_landed_once(rig, kManyDrops);
}

TEST(Errand, ItsRepeatIsNotRefusedWhileTheWorldHolds) {
  Rig rig(kTwoBoards);
  fill_boards(rig);
  const Json clear = {{"type", "clear"}, {"id", "a"}};
  SQLite::Database blocker = rig.open_database();
  blocker.exec("BEGIN IMMEDIATE");
  const auto first = rig.send(Rig::kHost, clear);
  rig.run(2);
  const auto repeat = rig.send(Rig::kHost, clear);
  EXPECT_EQ(rig.outcome(Rig::kHost, {{"type", "pause"}}), "unavailable");
  blocker.exec("ROLLBACK");
  rig.run(5);
  EXPECT_EQ(outcome_of(rig.replies.at(first)), "ack");
  EXPECT_EQ(rig.replies.at(repeat), rig.replies.at(first));
}

TEST(Errand, ARefusedOneSettlesNothing) {
  Rig rig(kTwoBoards);
  fill_boards(rig);
  rig.command(Rig::kHost, {{"type", "open_raffle"}, {"prizes", {"Mug"}}});
  EXPECT_EQ(rig.outcome(Rig::kHost, {{"type", "start_raffle"}}), "not_allowed");
  rig.command(Rig::kHost, {{"type", "end_raffle"}});
  EXPECT_EQ(rig.outcome(Rig::kHost, {{"type", "set_scene"}, {"text", "{}"}}), "bad_request");
  EXPECT_EQ(rig.drops_in_play(), kManyDrops);
}

TEST(Errand, AKickLeavesOtherPlayersDropsFalling) {
  Rig rig("plinko");
  const Greeting rude = rig.hello();
  rig.command(rude.token, {{"type", "drop"}, {"count", 40}});
  rig.command(rig.join(), {{"type", "drop"}, {"count", 5}});
  rig.command(Rig::kHost, {{"type", "kick"}, {"player", rude.card.id}});
  expect_each_landed_once(rig, 40);
  EXPECT_EQ(rig.drops_in_play(), 5U);
}

TEST(Errand, EntriesOfTheSameTurnAreInTheRaffleThatStartsAndItOutlastsACrash) {
  Rig rig("plinko");
  rig.command(Rig::kHost, {{"type", "open_raffle"}, {"prizes", {"Mug"}}});
  for (int player = 0; player < 3; ++player) rig.send(rig.join(), {{"type", "enter"}});
  rig.command(Rig::kHost, {{"type", "start_raffle"}, {"countdown", 0}});
  rig.run(2 * kTurnsPerSecond - 1);
  rig.command(Rig::kHost, {{"type", "pause"}});
  const std::vector<float> depths = rig.shown.at(0)->y;
  ASSERT_EQ(depths.size(), 3U);
  rig.crash();
  EXPECT_EQ(rig.open_database().execAndGet("SELECT count(*) FROM fall").getInt(), 1);
  rig.start();
  EXPECT_EQ(rig.shown.at(0)->y, depths);
}

}  // namespace
}  // namespace ballworld::server::game
