#include <gtest/gtest.h>

#include <fstream>
#include <set>
#include <sstream>

#include "server/game/pacer.hpp"
#include "server/usage_error.hpp"
#include "tests/server/game/rig.hpp"

namespace ballworld::server::game {
namespace {

/// Crowds the board and the other zones for `turns`, and returns the ids of the drops.
std::set<sim::BallId> play_busily(Rig& rig, const std::string& token, int turns) {
  std::set<sim::BallId> dropped;
  for (int turn = 0; turn < turns; turn += 10) {
    rig.send(token, {{"type", "spawn"}});
    const Json ack = rig.command(token, {{"type", "drop"}, {"x", 100 + turn % 90}, {"count", 5}});
    for (const sim::BallId ball : ack.at("balls")) dropped.insert(ball);
    rig.run(9);
  }
  return dropped;
}

Json falls_of(const Json& results) {
  Json falls;
  for (const Json& result : results)
    falls.push_back({result["ball"], result["slot"], result["tick"]});
  return falls;
}

TEST(Recovery, BallsInFlightLandAsTheyWouldHaveWithoutTheCrash) {
  Rig steady("arcade");
  Rig crashing("arcade");
  for (Rig* rig : {&steady, &crashing}) play_busily(*rig, rig->join(), 200);
  ASSERT_GT(crashing.drops_in_play(), 0U);
  while (crashing.drops_in_play() > 0) {
    const std::uint64_t seen = crashing.latest->tick;
    crashing.turn();
    crashing.crash();
    crashing.start();
    EXPECT_GT(crashing.latest->tick, seen) << "a fall that was watched went back";
  }
  steady.run(static_cast<int>(crashing.latest->tick - steady.latest->tick));
  EXPECT_EQ(crashing.authority->world().hash(), steady.authority->world().hash());
  EXPECT_EQ(falls_of(crashing.results()), falls_of(steady.results()));
  EXPECT_EQ(crashing.get(QueryKind::state), steady.get(QueryKind::state));
}

TEST(Recovery, NothingIsSeenBeforeItIsDurable) {
  Rig rig("plinko");
  const std::string token = rig.join();
  const Json drop = {{"type", "drop"}, {"id", "a"}};
  SQLite::Database blocker = rig.open_database();
  blocker.exec("BEGIN IMMEDIATE");
  const std::uint64_t before = rig.latest->tick;
  const auto first = rig.send(token, drop);
  rig.run(5);
  const auto repeat = rig.send(token, drop);
  EXPECT_EQ(rig.outcome(token, {{"type", "drop"}, {"id", "b"}}), "unavailable");
  EXPECT_FALSE(rig.replies.contains(first) || rig.replies.contains(repeat));
  EXPECT_EQ(rig.latest->tick, before);
  EXPECT_EQ(Json::parse(*rig.latest->bulletin->status)["hold"]["code"], "storage");

  blocker.exec("ROLLBACK");
  rig.run(2);
  EXPECT_EQ(rig.replies.at(first)["balls"].size(), 1U);
  EXPECT_EQ(rig.replies.at(repeat), rig.replies.at(first));
  EXPECT_EQ(Json::parse(*rig.latest->bulletin->status)["hold"], nullptr);
}

TEST(Recovery, OtherPhysicsKeepsResultsAndDropsOnlyTheRest) {
  Rig rig("arcade");
  const std::string token = rig.join();
  std::set<sim::BallId> dropped = play_busily(rig, token, 60);
  rig.stop();  // some are in the checkpoint, and some in the journal
  rig.start();
  dropped.merge(play_busily(rig, token, 200));
  const Json before = rig.results();
  ASSERT_GT(before.size(), 5U);
  ASSERT_LT(before.size(), dropped.size());
  rig.crash();
  rig.open_database().exec("UPDATE checkpoint SET physics_version = 0");

  rig.start();
  EXPECT_EQ(rig.results().size() + rig.drops_in_play(), dropped.size());
  rig.run_until_landed();
  rig.crash();
  rig.start();
  const Json after = rig.results();
  ASSERT_EQ(after.size(), dropped.size());
  EXPECT_TRUE(std::equal(before.begin(), before.end(), after.begin()));
  const Json shown = rig.get(QueryKind::state)["zones"][0]["slots"];
  std::vector<int> slots(shown.size());
  for (const Json& result : after) {
    EXPECT_EQ(dropped.erase(result["ball"].get<sim::BallId>()), 1U);
    ++slots.at(result["slot"]);
  }
  EXPECT_EQ(shown, Json(slots));
}

TEST(Recovery, ViewersAndIdleTimeWriteNothing) {
  Rig rig("arcade");
  SQLite::Database watcher = rig.open_database();
  const int version = watcher.execAndGet("PRAGMA data_version");
  for (int viewer = 0; viewer < 200; ++viewer) rig.hello({{"name", "Table 4"}});
  rig.run(4'000);
  EXPECT_EQ(watcher.execAndGet("PRAGMA data_version").getInt(), version);

  // The next command must not leave all that idle time to be replayed.
  rig.run(2'000);
  rig.command(rig.join(), {{"type", "drop"}});
  EXPECT_EQ(watcher.execAndGet("SELECT count(*) FROM journal").getInt(), 0);
}

TEST(Recovery, AViewerKeepsAnIdentityThatNobodyElseGets) {
  Rig rig("plinko");
  const Greeting viewer = rig.hello({{"name", "小球 🎈"}, {"color", "#123456"}});
  rig.crash();
  rig.start();
  EXPECT_EQ(rig.hello({{"token", viewer.token}}).player, viewer.player);
  EXPECT_GT(rig.hello().card.id, viewer.card.id);

  Rig elsewhere("plinko");
  EXPECT_EQ(elsewhere.outcome(viewer.token, {{"type", "drop"}}), "unauthorized");
  EXPECT_NE(elsewhere.hello({{"token", viewer.token}}).card.name, viewer.card.name);
}

TEST(Recovery, TheSceneOptionStartsARoundOnlyWhenItChanges) {
  Rig rig("plinko");
  const auto round_after_start = [&](const std::string& scene) {
    rig.crash();
    rig.start(scene);
    return rig.latest->bulletin->round;
  };
  EXPECT_EQ(round_after_start("plinko"), 1U);
  rig.open_database().exec("UPDATE identity SET scene_option = ' ' || scene_option");
  EXPECT_EQ(round_after_start("plinko"), 1U) << "as another release might have written it";
  rig.command(Rig::kHost, {{"type", "set_scene"}, {"scene", "galton"}});
  EXPECT_EQ(round_after_start(""), 2U);
  EXPECT_EQ(round_after_start("plinko"), 2U);
  rig.command(rig.join(), {{"type", "drop"}, {"count", 7}});
  EXPECT_EQ(round_after_start("bounce"), 3U);
  EXPECT_EQ(rig.get(QueryKind::results, {{"round", "2"}})["results"].size(), 7U);
}

TEST(Recovery, ADamagedCheckpointIsRefused) {
  Rig rig("arcade");
  rig.stop();
  rig.open_database().exec("UPDATE checkpoint SET balls = zeroblob(length(balls))");
  EXPECT_THROW(rig.start(), UsageError);
}

// Every release must go on opening this folder, which release 1.0 left after a crash.
TEST(Recovery, AFormatOneFolderOpens) {
  const auto read = [](const std::string& name) {
    std::stringstream text;
    text << std::ifstream(BALLWORLD_SOURCE_DIR "/tests/server/game/format_1/" + name).rdbuf();
    return text.str();
  };
  const Json told = Json::parse(read("told.json"));
  Rig rig;
  rig.open_database().exec(read("ballworld.sql"));
  rig.start();

  const std::string token = told["token"];
  EXPECT_EQ(rig.hello({{"token", token}}).card.name, told["name"].get<std::string>());
  EXPECT_EQ(rig.command(token, told["command"]), told["ack"]);
  EXPECT_EQ(rig.get(QueryKind::raffles), told["raffles"]);
  EXPECT_EQ(rig.outcome(token, {{"type", "enter"}}), "already_entered");
  EXPECT_EQ(rig.outcome(told["relay_token"], {{"type", "enter"}, {"for", "TABLE 4"}}),
            "already_entered");
  rig.run_until_landed();
  const Json results = rig.results();
  ASSERT_EQ(results.size(), told["drops"]);
  EXPECT_TRUE(std::equal(told["results"].begin(), told["results"].end(), results.begin()));
  EXPECT_EQ(rig.get(QueryKind::rounds)["rounds"].size(), 2U);
}

TEST(Pacer, CatchesUpABoundedNumberOfTurnsAndCountsTheRest) {
  Pacer pacer(100);
  for (int turn = 0; turn < 600; ++turn) pacer.begin(pacer.deadline() + 0.004);
  EXPECT_DOUBLE_EQ(pacer.deadline(), 110);
  EXPECT_EQ(pacer.skipped(), 0U);

  std::uint64_t turns = 0;
  for (; pacer.deadline() <= 112.001; ++turns) pacer.begin(112.001);
  EXPECT_EQ(turns, kMaxCatchUpTurns + 1);
  EXPECT_EQ(pacer.skipped(), 120 - kMaxCatchUpTurns);
}

}  // namespace
}  // namespace ballworld::server::game
