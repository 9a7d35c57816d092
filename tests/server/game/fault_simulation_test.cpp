#include <gtest/gtest.h>

#include <cstdlib>
#include <random>
#include <set>

#include "tests/server/game/rig.hpp"

namespace ballworld::server::game {
namespace {

/// Clients that join, drop, lose replies and retry, a host who meddles, a store that stalls or
/// fails, and a server that crashes: all chosen by one seed.
class FaultSimulation {
 public:
  explicit FaultSimulation(std::uint64_t seed) : random_(seed), rig_("arcade", seed) {
    rig_.on_update = [this](const Update& update) { check(update); };
  }

  void run(int turns) {
    for (; turns > 0 && !testing::Test::HasFailure(); --turns) {
      play();
      meddle();
      break_something();
      turn();
    }
    finish();
  }

 private:
  struct Request {
    Greeting sender;
    Json command;
    Json ack{};  // the first that the server gave, whether or not the client heard it
  };

  bool chance(int one_in) { return random_() % one_in == 0; }

  void send(std::size_t request) {
    const Request& sent = requests_[request];
    tickets_[rig_.send(sent.sender.token, sent.command)] = request;
  }

  void request(const Greeting& sender, Json command) {
    command["id"] = std::to_string(requests_.size());
    requests_.push_back({sender, std::move(command)});
    send(requests_.size() - 1);
  }

  void play() {
    if (players_.empty() || chance(60)) players_.push_back(rig_.hello());
    const Greeting& player = players_[random_() % players_.size()];
    if (chance(5)) {
      request(player,
              {{"type", "drop"}, {"x", 60 + random_() % 180}, {"count", 1 + random_() % 3}});
    }
    if (chance(20)) request(player, {{"type", "spawn"}});
    if (chance(200))
      request(player, {{"type", "profile"}, {"name", std::to_string(random_() % 99)}});
    // A client that lost its connection sends again, not knowing what arrived.
    if (!requests_.empty() && chance(10)) {
      const std::size_t recent = std::min<std::size_t>(requests_.size(), 20);
      for (std::size_t back = random_() % recent + 1; back > 0; --back)
        send(requests_.size() - back);
    }
  }

  void meddle() {
    const Greeting host{.token = Rig::kHost};
    if (chance(30)) request(host, {{"type", "resume"}});
    if (!chance(120)) return;
    const std::vector<Json> commands = {
        {{"type", "step"}},
        {{"type", "clear"}},
        {{"type", "new_round"}},
        {{"type", "set_speed"}, {"speed", chance(2) ? 0.5 : 1}},
        {{"type", "set_scene"}, {"scene", chance(3) ? "galton" : "arcade"}},
        {{"type", "kick"}, {"player", players_[random_() % players_.size()].card.id}}};
    request(host, commands[random_() % commands.size()]);
  }

  void break_something() {
    if (stall_ > 0) --stall_;
    if (chance(25)) stall_ = chance(15) ? 200 : random_() % 8;
    if (blocker_ && chance(30)) blocker_.reset();
    if (!blocker_ && chance(400)) {
      blocker_ = rig_.open_database();
      blocker_->exec("BEGIN IMMEDIATE");
    }
    if (chance(250)) {
      blocker_.reset();
      if (chance(4)) {
        rig_.stop();
      } else {
        rig_.crash();
      }
      tickets_.clear();
      rig_.start();
    }
  }

  void turn() {
    rig_.turn(in_play_.size());
    in_play_.push_back(rig_.drops_in_play());
    if (stall_ == 0) rig_.authority->commit();
  }

  void check(const Update& update) {
    for (const Reply& reply : update.replies) {
      Request& answered = requests_[tickets_.at(reply.route.ticket)];
      const Json& text = rig_.replies.at(reply.route.ticket);
      if (!answered.ack.is_null()) {
        EXPECT_EQ(text, answered.ack) << "a repeat got another answer";
      } else if (!reply.refusal) {
        answered.ack = text;
        if (answered.command["type"] != "drop") continue;
        for (const sim::BallId ball : text["balls"]) {
          EXPECT_TRUE(owners_.emplace(ball, answered.sender.card.id).second) << "ball " << ball;
        }
      }
    }
    EXPECT_GE(update.seq, seq_);
    seq_ = update.seq;
    const std::uint64_t mark = update.stats.skipped_ticks;
    if (update.stats.healthy && mark > 0) {
      EXPECT_EQ(owners_.size(), update.seq + in_play_.at(mark)) << "accepted = landed + in play";
    }
  }

  void finish() {
    blocker_.reset();
    rig_.run(2);
    request({.token = Rig::kHost}, {{"type", "resume"}});
    rig_.run(2);
    rig_.run_until_landed();
    for (const auto& [ticket, request] : tickets_) EXPECT_TRUE(rig_.replies.contains(ticket));

    const Json results = rig_.results();
    std::map<sim::BallId, PlayerId> landed;
    std::map<std::pair<int, PlayerId>, std::int64_t> scores;
    for (const Json& result : results) {
      landed.emplace(result["ball"], result["player"]);
      std::int64_t& score = scores[{result["round"].get<int>(), result["player"].get<PlayerId>()}];
      EXPECT_EQ(result["score"], score += result["points"].get<int>());
    }
    EXPECT_GT(owners_.size(), 20U);
    EXPECT_EQ(results.size(), owners_.size());
    EXPECT_EQ(landed, owners_);
    for (const Json& seen : rig_.events) EXPECT_EQ(seen, results.at(seen["seq"].get<int>() - 1));
  }

  std::mt19937_64 random_;
  Rig rig_;
  std::vector<Greeting> players_;
  std::vector<Request> requests_;
  std::map<std::uint64_t, std::size_t> tickets_;  // of this run of the server
  std::map<sim::BallId, PlayerId> owners_;
  std::vector<std::size_t> in_play_{0};  // after each turn
  std::uint64_t seq_ = 0;
  std::uint64_t stall_ = 0;
  std::optional<SQLite::Database> blocker_;
};

TEST(FaultSimulation, EveryAcceptedDropHasOneResultThatNeverChanges) {
  const char* chosen = std::getenv("BALLWORLD_FAULT_SEED");
  const std::uint64_t first = chosen != nullptr ? std::stoull(chosen) : 1;
  const std::uint64_t seeds = std::getenv("BALLWORLD_LONG_TESTS") != nullptr ? 100 : 3;
  for (std::uint64_t seed = first; seed < first + seeds && !HasFailure(); ++seed) {
    SCOPED_TRACE("BALLWORLD_FAULT_SEED=" + std::to_string(seed));
    EXPECT_NO_THROW(FaultSimulation(seed).run(2'000));
  }
}

}  // namespace
}  // namespace ballworld::server::game
