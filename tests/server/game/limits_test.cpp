#include "server/game/limits.hpp"

#include <gtest/gtest.h>

#include "tests/server/game/rig.hpp"

namespace ballworld::server::game {
namespace {

constexpr const char* kSmallField =
    R"({"zones": [{"name": "field", "rule": "encounter", "width": 800, "height": 500,
                   "max_balls": 150}]})";

Json with_count(const char* type, int count) {
  return {{"type", type}, {"count", count}};
}

std::map<std::string, int> tally_outcomes(const Rig& rig) {
  std::map<std::string, int> tally;
  for (const auto& [ticket, reply] : rig.replies) ++tally[outcome_of(reply)];
  return tally;
}

TEST(Limits, APlayerHasABurstAndThenARate) {
  Rig rig("galton");
  const std::string token = rig.join();
  const auto drop = [](int id) { return Json{{"type", "drop"}, {"id", std::to_string(id)}}; };
  for (int id = 0; id < 120; ++id) rig.send(token, drop(id));
  rig.run();
  EXPECT_EQ(tally_outcomes(rig), (std::map<std::string, int>{{"ack", 100}, {"rate_limited", 20}}));
  EXPECT_EQ(rig.command(token, drop(0)), rig.replies.begin()->second) << "a repeat is not refused";
  EXPECT_EQ(rig.outcome(token, {{"type", "drop"}, {"id", "0"}, {"count", 2}}), "conflict");
  EXPECT_EQ(rig.outcome(rig.join(), drop(0)), "ack");
  rig.run(3);
  EXPECT_EQ(rig.outcome(token, drop(119)), "ack");
}

TEST(Limits, ACommandIdOutlastsItsWindowAndARestart) {
  Rig rig("plinko");
  const std::string token = rig.join();
  const Json drop = {{"type", "drop"}, {"id", "once"}};
  const Json ack = rig.command(token, drop);
  rig.run(kIdWindowSeconds * kTurnsPerSecond);
  EXPECT_EQ(rig.command(token, drop), ack);
  EXPECT_EQ(rig.outcome(token, {{"type", "drop"}}), "ack");
  rig.crash();
  rig.start();
  EXPECT_EQ(rig.command(token, drop), ack);
  EXPECT_EQ(Json::parse(rig.hello({{"token", token}}).player)["drops"], 2);
}

TEST(Limits, BallsForEachPlayer) {
  Rig rig("arcade");
  const std::string token = rig.join();
  for (const char* type : {"drop", "spawn"}) {
    EXPECT_EQ(rig.outcome(token, with_count(type, 101)), "ball_limit");
    EXPECT_EQ(rig.outcome(token, with_count(type, 100)), "ack");
    EXPECT_EQ(rig.outcome(token, with_count(type, 100)), "ack");
    EXPECT_EQ(rig.outcome(token, with_count(type, 1)), "ball_limit");
  }
  const std::size_t spawned = rig.authority->world().ball_count(1);
  rig.run_until_landed();
  rig.run(15 * kTurnsPerSecond);
  EXPECT_EQ(rig.outcome(token, with_count("drop", 100)), "ack");
  EXPECT_EQ(rig.outcome(token, with_count("spawn", 100)), "ack");
  EXPECT_EQ(rig.authority->world().ball_count(1), spawned) << "their oldest give way";
}

TEST(Limits, BallsGiveWayOnlyToASpawnThatIsAccepted) {
  Rig rig(R"({"zones": [{"name": "box", "rule": "solid", "width": 400, "height": 400}]})");
  const auto balls = [&] { return rig.authority->world().ball_count(0); };
  const std::string token = rig.join();
  for (int batch = 0; batch < 2; ++batch) {
    rig.command(token, {{"type", "spawn"}, {"count", 100}, {"radius", 10}});
  }
  rig.run(15 * kTurnsPerSecond);
  EXPECT_EQ(rig.outcome(token, {{"type", "spawn"}, {"x", 999}}), "bad_request");
  EXPECT_EQ(rig.outcome(rig.join(), {{"type", "spawn"}, {"radius", 150}, {"count", 2}}),
            "zone_full");
  EXPECT_EQ(balls(), 200U);

  // 80% of the box takes 407 of the small balls, and the large one is worth 225.
  EXPECT_EQ(rig.outcome(rig.join(), {{"type", "spawn"}, {"radius", 150}}), "ack");
  EXPECT_EQ(balls(), 407U - 225 + 1);
}

TEST(Limits, AVenueBehindOneAddressJoinsAtOnceButNotWithoutEnd) {
  Rig rig("plinko");
  rig.command(Rig::kHost, {{"type", "open_raffle"}, {"prizes", {"Mug"}}});
  rig.replies.clear();
  for (int player = 0; player < 5'200; ++player) {
    rig.send(rig.join(), {{"type", "enter"}});
    if (player % 500 == 0) rig.run();
  }
  rig.run(2);
  auto tally = tally_outcomes(rig);
  EXPECT_GE(tally["ack"], 5'000);
  EXPECT_GE(tally["rate_limited"], 150);
  EXPECT_EQ(outcome_of(rig.command(rig.join(), {{"type", "enter"}}, "192.0.2.2")), "ack");
}

TEST(Limits, FiveHundredNewcomersDropAtOnce) {
  Rig rig("plinko");
  for (int player = 0; player < 500; ++player) rig.send(rig.join(), {{"type", "drop"}});
  rig.run();
  EXPECT_EQ(tally_outcomes(rig), (std::map<std::string, int>{{"ack", 500}}));
}

TEST(Flood, PlayersMadeBeforehandCannotTakeTheBoardFromAnotherAddress) {
  Rig rig(R"({"zones": [{"name": "g", "rule": "galton", "width": 600, "height": 600,
                         "max_balls": 1000}]})");
  std::vector<std::string> flood(1'100);
  for (std::string& token : flood) rig.send(token = rig.join(), {{"type", "profile"}});
  rig.run(4);
  for (const std::string& token : flood) rig.send(token, {{"type", "drop"}});
  rig.run(3);
  EXPECT_GE(rig.drops_in_play(), 950U);
  EXPECT_EQ(outcome_of(rig.command(rig.join(), {{"type", "drop"}}, "192.0.2.2")), "ack");
}

TEST(Flood, PlayersMadeBeforehandCannotTakeTheBoardFromTheirNeighbours) {
  Rig rig("plinko");
  std::vector<std::string> flood(3'000);
  for (std::string& token : flood) rig.send(token = rig.join(), {{"type", "profile"}});
  rig.run(kTurnsPerSecond);
  const std::string regular = rig.join();
  rig.command(regular, {{"type", "profile"}});
  rig.run(kTurnsPerSecond);
  for (const std::string& token : flood) rig.send(token, {{"type", "drop"}});
  rig.run(6);
  EXPECT_EQ(rig.outcome(flood.back(), {{"type", "drop"}}), "zone_full");
  EXPECT_EQ(rig.outcome(regular, {{"type", "drop"}}), "ack");
  EXPECT_EQ(rig.outcome(rig.join(), {{"type", "drop"}}), "ack");
}

TEST(Flood, NewPlayersCannotTakeTheBoardFromThoseAlreadyPlaying) {
  Rig rig("plinko");
  const std::string regular = rig.join();
  rig.command(regular, {{"type", "drop"}});
  for (const int count : {100, 10, 3, 1}) {
    for (int player = 0; player < 300; ++player) rig.send(rig.join(), with_count("drop", count));
    rig.run();
  }
  EXPECT_EQ(rig.outcome(rig.join(), {{"type", "drop"}}), "zone_full");
  EXPECT_EQ(rig.outcome(regular, {{"type", "drop"}}), "ack");
  EXPECT_EQ(outcome_of(rig.command(rig.join(), {{"type", "drop"}}, "192.0.2.2")), "ack");
}

TEST(Flood, NewPlayersCannotTakeTheQueueFromThoseAlreadyPlaying) {
  Rig rig("plinko");
  const std::string regular = rig.join();
  const std::size_t sent = kMaxQueuedPerAddress + 100;
  std::string flooder;
  for (std::size_t index = 0; index < sent; ++index) {
    if (index % 100 == 0) flooder = rig.join();
    rig.send(flooder, {{"type", "spawn"}});
  }
  EXPECT_EQ(rig.outcome(regular, {{"type", "drop"}}), "ack");
  rig.run(10);
  EXPECT_EQ(rig.replies.size(), sent + 1);
  EXPECT_EQ(tally_outcomes(rig)["server_full"], 101);
}

TEST(Flood, AQuietPlayerIsAnsweredInTheNextTurnAndEachKeepsItsOrder) {
  Rig rig("galton");
  std::vector<std::string> flood(50);
  for (std::string& token : flood) token = rig.join();
  std::vector<std::uint64_t> first_flooders;
  for (int burst = 0; burst < 100; ++burst) {
    for (const std::string& token : flood) {
      const auto ticket = rig.send(token, {{"type", "drop"}});
      if (token == flood.front()) first_flooders.push_back(ticket);
    }
  }
  const auto quiet = rig.send(rig.join(), {{"type", "drop"}});
  rig.run();
  EXPECT_EQ(outcome_of(rig.replies.at(quiet)), "ack");

  rig.run(10);
  EXPECT_TRUE(std::ranges::is_sorted(first_flooders, {}, [&](std::uint64_t ticket) {
    return rig.replies.at(ticket).at("balls").at(0).get<sim::BallId>();
  }));
}

TEST(Flood, AFullZoneGivesWayAndEmptiesAgain) {
  Rig rig(kSmallField);
  const std::string regular = rig.join();
  const Json first = rig.command(regular, {{"type", "spawn"}});
  for (int player = 0; player < 200; ++player) rig.send(rig.join(), {{"type", "spawn"}});
  rig.run(3);
  EXPECT_EQ(rig.outcome(rig.join(), {{"type", "spawn"}}), "zone_full");
  EXPECT_EQ(rig.outcome(regular, with_count("spawn", 5)), "ack");
  rig.run(2);
  rig.command(Rig::kHost, {{"type", "step"}});
  EXPECT_EQ(rig.latest->zones.at(0)->roster->id.front(), first["balls"][0]);
  rig.command(Rig::kHost, {{"type", "resume"}});

  rig.crash();
  rig.start();
  rig.run(15 * kTurnsPerSecond);
  EXPECT_EQ(rig.outcome(rig.join(), {{"type", "spawn"}}), "ack");
  rig.run(601 * kTurnsPerSecond);
  EXPECT_EQ(rig.authority->world().ball_count(0), 100U);
}

}  // namespace
}  // namespace ballworld::server::game
