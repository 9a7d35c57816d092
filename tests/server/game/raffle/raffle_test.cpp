#include <gmock/gmock.h>

#include <cmath>
#include <cstdlib>
#include <map>
#include <set>

#include "server/game/raffle/audit.hpp"
#include "server/game/raffle/draw.hpp"
#include "server/game/raffle/fall.hpp"
#include "server/hex.hpp"
#include "tests/server/game/raffle/stored_raffle.hpp"

namespace ballworld::server::raffle {
namespace {

using nlohmann::json;
using protocol::ErrorCode;
using testing::HasSubstr;

std::optional<ErrorCode> code_of(const Raffle::Refusal& refusal) {
  return refusal ? std::optional(refusal->code) : std::nullopt;
}

Entrant guest(protocol::PlayerId player) {
  return {player, "Guest " + std::to_string(player), static_cast<sim::Color>(player)};
}

TEST(Raffle, TheShuffleDealsEachBallToEveryoneAlike) {
  std::map<std::pair<int, std::uint32_t>, int> times_dealt;
  for (int seed = 0; seed < 4'000; ++seed) {
    const Deal dealt = deal(std::to_string(seed), "one closing hash", 8);
    for (int ball = 0; ball < 8; ++ball) ++times_dealt[{ball, dealt.entrant[ball]}];
  }
  ASSERT_EQ(times_dealt.size(), 64U);
  for (const auto& [pair, count] : times_dealt) EXPECT_NEAR(count, 500, 85);
}

TEST(Raffle, EntryOrderDoesNotDecideAndAnyBallCanWin) {
  const unsigned raffles = std::getenv("BALLWORLD_LONG_TESTS") ? 4'000 : 160;
  std::map<std::string, int> wins;
  std::set<sim::BallId> winning_balls;
  for (unsigned seed = 0; seed < raffles; ++seed) {
    StoredRaffle stored({.prizes = {"Mug"}, .names = numbered_names(8)}, seed);
    stored.finish();
    const json winner = stored.shown()["winners"][0];
    ++wins[winner["name"]];
    winning_balls.insert(winner["ball"].get<sim::BallId>());
  }
  EXPECT_EQ(winning_balls.size(), 8U);
  ASSERT_EQ(wins.size(), 8U);
  const double four_deviations = 85 * std::sqrt(raffles / 4'000.0);
  for (const auto& [name, count] : wins) EXPECT_NEAR(count, raffles / 8.0, four_deviations) << name;
}

TEST(Raffle, AllStartTogetherAndLandByThemselvesWithinAMinute) {
  const std::size_t most = std::getenv("BALLWORLD_LONG_TESTS") ? kMaxEntrants : 1'000;
  for (const std::size_t entrants : std::vector<std::size_t>{1, 2, 42, 43, 120, 121, most}) {
    StoredRaffle stored({.prizes = {"Mug", "Cap"}, .names = numbered_names(entrants)});
    stored.start();
    EXPECT_EQ(stored.raffle.capture()->x.size(), entrants);
    EXPECT_LT(stored.finish(), static_cast<int>(kMaxFallTicks)) << entrants;
    EXPECT_EQ(stored.record()["order"].size(), entrants);
    EXPECT_EQ(stored.shown()["winners"].size(), std::min<std::size_t>(entrants, 2));
  }
}

TEST(Raffle, BallsWaitThroughTheCountdownInTheirPlayersColours) {
  StoredRaffle stored({.prizes = {"Mug"}});
  for (const protocol::PlayerId player : {11, 12, 13}) stored.raffle.enter(guest(player), {});
  stored.start(2);
  const protocol::FramePtr waiting = stored.raffle.capture();
  EXPECT_THAT(waiting->roster->id, testing::ElementsAre(500, 501, 502));
  EXPECT_THAT(waiting->roster->owner, testing::UnorderedElementsAre(11, 12, 13));
  EXPECT_EQ(waiting->roster->color[0], waiting->roster->owner[0]);
  EXPECT_EQ(stored.shown()["ball_names"][0], guest(waiting->roster->owner[0]).name);

  for (const int seconds_left : {2, 1}) {
    EXPECT_EQ(stored.shown()["countdown"], seconds_left);
    for (int tick = 0; tick < sim::kTicksPerSecond; ++tick) stored.raffle.advance();
    EXPECT_EQ(stored.raffle.capture()->y, waiting->y);
  }
  EXPECT_EQ(stored.shown()["phase"], "falling");
  stored.finish();
  const json winner = stored.shown()["winners"][0];
  EXPECT_EQ(winner["player"], waiting->roster->owner.at(winner["ball"].get<int>() - kReservedBall));
}

TEST(Raffle, TakesOneEntryForEachPlayerWhileOpen) {
  StoredRaffle stored({.prizes = {"Mug"}});
  EXPECT_EQ(code_of(stored.raffle.close()), ErrorCode::not_allowed);
  EXPECT_FALSE(stored.raffle.enter(guest(1), {}));
  EXPECT_FALSE(stored.raffle.enter(guest(2), {}));
  stored.raffle.amend({1, "Renamed", 0});
  stored.raffle.withdraw(2);
  stored.restart();
  EXPECT_EQ(code_of(stored.raffle.enter(guest(1), {})), ErrorCode::already_entered);
  EXPECT_FALSE(stored.raffle.close());
  stored.raffle.amend({1, "Too late", 0});
  stored.raffle.withdraw(1);
  EXPECT_EQ(code_of(stored.raffle.enter(guest(3), {})), ErrorCode::entries_closed);
  EXPECT_EQ(stored.shown()["entrants"], json::array({"Renamed"}));
}

TEST(Raffle, IsFullAtTenThousand) {
  StoredRaffle stored({.prizes = {"Mug"}});
  for (std::size_t i = 1; i <= kMaxEntrants; ++i) ASSERT_FALSE(stored.raffle.enter(guest(i), {}));
  EXPECT_EQ(code_of(stored.raffle.enter(guest(kMaxEntrants + 1), {})), ErrorCode::entries_closed);
}

TEST(Raffle, ACodeAdmitsOnePlayerHoweverItIsTyped) {
  StoredRaffle stored({.prizes = {"Mug"}, .codes = 3});
  const json ack = json::parse(R"({"type":"ack")" + stored.raffle.opening_ack_fields() + "}");
  const std::string code = ack["codes"][1];
  std::string typed = " " + code.substr(0, 4) + " " + code.substr(5);
  std::ranges::transform(typed, typed.begin(), [](unsigned char c) { return std::tolower(c); });

  EXPECT_EQ(code_of(stored.raffle.enter(guest(1), {})), ErrorCode::bad_code);
  EXPECT_EQ(code_of(stored.raffle.enter(guest(1), "2222-2222")), ErrorCode::bad_code);
  EXPECT_FALSE(stored.raffle.enter(guest(1), typed));
  stored.restart();
  EXPECT_EQ(code_of(stored.raffle.enter(guest(2), code)), ErrorCode::bad_code);
  EXPECT_EQ(json::parse(code_list(stored.facts))["codes"][1],
            (json{{"code", code}, {"used", true}}));
  stored.finish();
  EXPECT_THAT(stored.record().dump(), testing::Not(HasSubstr(code)));
}

TEST(Raffle, HidesTheSeedUntilItIsOver) {
  const std::string seed = to_hex(opening_with(1).secrets.seed);
  StoredRaffle stored({.prizes = {"Mug"}, .names = numbered_names(20)});
  stored.start();
  while (stored.shown()["winners"].empty()) stored.raffle.advance();
  EXPECT_THAT(stored.shown().dump() + stored.record().dump(), testing::Not(HasSubstr(seed)));
  stored.raffle.end();
  EXPECT_EQ(stored.record()["phase"], "abandoned");
  EXPECT_EQ(stored.record()["seed"], seed);
}

TEST(Raffle, ARedrawTakesSomeoneWhoHasNotWon) {
  StoredRaffle stored({.prizes = {"Mug", "Cap", "Pen"}, .names = numbered_names(5)});
  EXPECT_EQ(code_of(stored.raffle.redraw({2}, "")), ErrorCode::not_allowed);
  stored.finish();
  const json first = stored.shown()["winners"];
  EXPECT_EQ(code_of(stored.raffle.redraw({4}, "")), ErrorCode::bad_request);
  EXPECT_FALSE(stored.raffle.redraw({2}, "2027-01-01T00:01:00Z"));
  stored.restart();

  const json second = stored.record()["winners"];
  for (const json& winner : first) EXPECT_NE(second[1]["name"], winner["name"]);
  EXPECT_EQ(second[1]["replaced"], json::array({first[1]["name"]}));
  EXPECT_EQ(second[0]["name"], first[0]["name"]);
  EXPECT_EQ(second[2]["name"], first[2]["name"]);
  EXPECT_FALSE(stored.raffle.redraw({2}, ""));
  EXPECT_EQ(code_of(stored.raffle.redraw({1}, "")), ErrorCode::not_allowed);
}

TEST(Raffle, RestartsAtAnyMomentGiveTheSameRecord) {
  const protocol::OpenRaffle command{.prizes = {"Mug", "Cap"}, .names = numbered_names(60)};
  StoredRaffle calm(command);
  calm.start(1);
  calm.finish();

  StoredRaffle crashing(command);
  crashing.restart();
  crashing.start(1);
  for (int tick = 0; crashing.raffle.board() != nullptr; ++tick) {
    if (tick % 71 == 0) crashing.restart();
    crashing.raffle.advance();
  }
  EXPECT_EQ(crashing.record(), calm.record());
}

TEST(Raffle, ASavedFallThatCannotBeUsedChangesNothing) {
  const protocol::OpenRaffle command{.prizes = {"Mug"}, .names = numbered_names(60)};
  StoredRaffle calm(command);
  calm.finish();
  for (const bool damaged : {true, false}) {
    StoredRaffle crashing(command);
    crashing.start();
    for (int tick = 0; tick < 200; ++tick) crashing.raffle.advance();
    crashing.store();
    sim::Checkpoint& fall = crashing.fall.value();
    fall.solver.clear();
    fall.physics_version += damaged ? 0 : 1;
    crashing.restart();
    crashing.finish();
    EXPECT_EQ(crashing.record(), calm.record());
  }
}

TEST(Raffle, LandingsOnRecordOutrankAFallThatGoesOtherwise) {
  const protocol::OpenRaffle command{.prizes = {"Mug"}, .names = numbered_names(10)};
  StoredRaffle calm(command);
  calm.finish();
  const json last_ball = calm.record()["order"].back();

  StoredRaffle upgraded(command);
  upgraded.start();
  upgraded.store();
  upgraded.facts.push_back(
      json{{"kind", "advanced"}, {"tick", 900}, {"landed", {last_ball}}}.dump());
  upgraded.restart();
  upgraded.finish();
  EXPECT_EQ(upgraded.record()["order"][0], last_ball);
  EXPECT_EQ(upgraded.record()["order"].get<std::set<int>>().size(), 10U);
}

TEST(Raffle, RefusesDamagedFacts) {
  EXPECT_THROW(Raffle::restore({}), std::invalid_argument);
  StoredRaffle stored({.prizes = {"Mug"}});
  stored.store();
  stored.facts[0].pop_back();
  EXPECT_THROW(stored.restart(), std::invalid_argument);
}

std::string verdict_on(const json& record, const std::string& expected_hash) {
  const auto audit = audit_record(record.dump(), expected_hash);
  if (!audit) return audit.error().message;
  return audit->passed() ? "passed" : audit->findings.back().text;
}

TEST(RaffleAudit, FailsEveryEdit) {
  StoredRaffle stored({.prizes = {"Mug", "Cap"}, .names = numbered_names(6)});
  stored.finish();
  const json before_redraw = stored.record();
  stored.raffle.redraw({1}, "2027-01-01T00:01:00Z");
  const json record = stored.record();
  const std::string hash = record["closing_hash"];
  EXPECT_EQ(verdict_on(record, hash), "passed");

  const auto swapped = [](json list) { return std::swap(list[4], list[5]), list; };
  const std::vector<std::tuple<std::string, json, std::string>> edits = {
      {"/seed", std::string(64, 'a'), "the seed does not"},
      {"/entrants/3/name", "Someone else", "do not have the closing hash"},
      {"/entrants", swapped(record["entrants"]), "do not have the closing hash"},
      {"/prizes/0", "Car", "do not have the closing hash"},
      {"/physics", sim::kPhysicsVersion + 1, "do not have the closing hash"},
      {"/board", record["board"].get<std::string>() + " ", "do not have the closing hash"},
      {"/deal", swapped(record["deal"]), "other balls"},
      {"/order", swapped(record["order"]), "another order"},
      {"/order/0", 99, "each ball once"},
      {"/winners/1/name", "Someone else", "do not follow"},
      {"/redraws", json::array(), "do not follow"},
      {"/redraws/0/place", 9, "cannot be redrawn"},
      {"/signature", before_redraw["signature"], "did not sign"},  // a redraw made up afterwards
      {"/redraws/0/time", "2027-01-01T00:02:00Z", "did not sign"},
      {"/public_key", std::string(64, 'a'), "do not have the closing hash"},
      {"/signature", "none", "not a raffle record"},
      {"/entrants", 5, "not a raffle record"}};
  for (const auto& [path, value, why] : edits) {
    json edited = record;
    edited[json::json_pointer(path)] = value;
    EXPECT_THAT(verdict_on(edited, hash), HasSubstr(why)) << path;
  }

  StoredRaffle rewritten({.prizes = {"Mug", "Cap"}, .names = numbered_names(6)}, 2);
  rewritten.finish();
  EXPECT_THAT(verdict_on(rewritten.record(), hash), HasSubstr("not the expected one"));
}

TEST(RaffleAudit, ChecksAllButTheFallUnderOtherPhysics) {
  StoredRaffle stored({.prizes = {"Mug"}, .names = numbered_names(6)});
  json closed = json::parse(stored.store().at(1));
  closed["physics"] = sim::kPhysicsVersion + 1;
  stored.facts[1] = closed.dump();
  stored.restart();
  stored.finish();

  const auto audit = audit_record(stored.record().dump(), stored.shown()["closing_hash"]);
  ASSERT_TRUE(audit && audit->passed());
  EXPECT_THAT(audit->findings,
              testing::Contains(testing::Field(&Finding::text, HasSubstr("fall was not checked"))));
}

}  // namespace
}  // namespace ballworld::server::raffle
