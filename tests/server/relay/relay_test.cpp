#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <random>

#include "server/relay/event_mender.hpp"
#include "server/relay/feed_codec.hpp"
#include "server/relay/packing.hpp"
#include "server/relay/pending_commands.hpp"
#include "server/relay/pieces.hpp"

namespace ballworld::server::relay {
namespace {

using protocol::ErrorCode;
using namespace std::chrono_literals;

constexpr Clock::time_point kStartTime{};

SharedText shared_text(std::string text) {
  return std::make_shared<const std::string>(std::move(text));
}

std::vector<std::string> pieces_of(const std::string& message, PieceSource source) {
  std::vector<std::string> pieces;
  split_message(message, source, 100, [&](std::string_view piece) {
    EXPECT_LE(piece.size(), 100U);
    pieces.emplace_back(piece);
    return true;
  });
  return pieces;
}

TEST(RelayPieces, JoinsInterleavedMessagesAndDropsThoseWithAHole) {
  const auto first = pieces_of(std::string(500, 'a'), {1, 1});
  const auto second = pieces_of(std::string(500, 'b'), {2, 1});
  const auto holed = pieces_of(std::string(500, 'c'), {1, 2});
  Joiner joiner;
  std::vector<std::string> joined;
  for (std::size_t i = 0; i < first.size(); ++i) {
    for (const auto* pieces : {&first, &holed, &second}) {
      if (pieces == &holed && i == 3) continue;
      if (const auto whole = *joiner.add((*pieces)[i], kStartTime)) joined.push_back(*whole);
    }
  }
  EXPECT_THAT(joined, testing::ElementsAre(std::string(500, 'a'), std::string(500, 'b')));
  EXPECT_FALSE(joiner.add("some other program's message, on our subject", kStartTime));
}

TEST(RelayPacking, RefusesAMessageCutShortAnywhere) {
  const std::string bytes =
      pack(Request{.ticket = 9, .query = Query{.parameters = {{"after", "3"}}, .body = "text"}});
  EXPECT_EQ(unpack<Request>(bytes)->query->parameters.at("after"), "3");
  for (std::size_t size = 0; size < bytes.size(); ++size) {
    EXPECT_FALSE(unpack<Request>(bytes.substr(0, size))) << size;
  }
}

/// A world of one ball, whose x is the tick, with an event and a notice in every tick.
class CountingWorld : public QueryPort {
 public:
  Update next() {
    ++tick_;
    sim::ZoneFrame frame{.roster = roster_, .x = {static_cast<float>(tick_)}, .y = {1}};
    Update update{.tick = tick_, .seq = tick_, .bulletin = bulletin_};
    update.events = {{tick_, 4, event_json(tick_)}};
    update.notices = {{4, std::to_string(tick_)}};
    if (tick_ % 2 == 1) update.zones = {std::make_shared<const sim::ZoneFrame>(std::move(frame))};
    return update;
  }

  void ask(Query query, std::function<void(protocol::Result<Answer>)> done) override {
    if (++asked_ % 3 == 0) return done(std::unexpected(no_feed_error()));
    const std::uint64_t after = std::stoull(query.parameters.at("after"));
    const std::uint64_t until = std::stoull(query.parameters.at("until"));
    Answer page{.body = R"({"events":[)" + event_json(after + 1)};
    if (after + 1 < until) page.body += "," + event_json(after + 2);
    if (after + 2 < until) page.next = after + 2;
    page.body += "]}";
    done(page);
  }

  static std::string event_json(std::uint64_t seq) {
    return R"({"seq":)" + std::to_string(seq) + R"(,"player":4})";
  }

 private:
  std::uint64_t tick_ = 0;
  int asked_ = 0;
  std::shared_ptr<const sim::Roster> roster_ =
      std::make_shared<const sim::Roster>(sim::Roster{{1}, {5}, {0}, {0}});
  std::shared_ptr<const Bulletin> bulletin_ =
      std::make_shared<const Bulletin>(Bulletin{.world = "w", .scene = shared_text("scene")});
};

TEST(RelayFeed, ALossyFeedStillGivesEveryEventAndNoticeOnceAndOnlyTrueFrames) {
  for (unsigned seed = 0; seed < 10; ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    CountingWorld world;
    FeedWriter writer(1);
    FeedReader reader;
    EventMender mender(world);
    SharedText scene;
    std::uint64_t events = 0;
    std::uint64_t notices = 0;
    for (int tick = 1; tick <= 600; ++tick) {
      const std::string bytes = pack(writer.write(world.next(), random() % 5 == 0));
      if (tick > 1 && tick < 300 && random() % 10 == 0) continue;
      std::optional<Update> update = reader.read(*unpack<FeedMessage>(bytes));
      if (!update) continue;
      mender.mend(*update);
      for (const Event& event : update->events) ASSERT_EQ(event.json, world.event_json(++events));
      for (const Notice& notice : update->notices)
        ASSERT_EQ(notice.text, std::to_string(++notices));
      for (const auto& frame : update->zones) ASSERT_EQ(frame->x.at(0), tick);
      ASSERT_EQ(update->seq, events);
      if (!scene) scene = update->bulletin->scene;
      ASSERT_EQ(update->bulletin->scene, scene);
    }
    EXPECT_EQ(events, 600U);
    EXPECT_EQ(notices, 600U);
  }
}

class RelayCommands : public testing::Test {
 protected:
  static constexpr RunId kEdge = 77;

  void submit(std::optional<std::string> id) {
    EXPECT_FALSE(commands.submit({.route = {5, 6}, .message = {.id = std::move(id)}}, kStartTime));
  }
  std::size_t settled_by(std::size_t attempt, std::optional<ErrorCode> refusal = {}) {
    const auto replies = commands.settle({{{kEdge, tickets.at(attempt)}, refusal, "text"}});
    for (const Reply& reply : replies) EXPECT_EQ(reply.route.ticket, 6U);
    return replies.size();
  }

  std::vector<std::uint64_t> tickets;
  PendingCommands commands{kEdge, [this](std::uint64_t ticket, const RemoteCommand&) {
                             tickets.push_back(ticket);
                             return true;
                           }};
};

TEST_F(RelayCommands, OneSentTwiceGetsOneReply) {
  submit("a");
  commands.resend(kStartTime + 1s, kStartTime + 3s);
  EXPECT_TRUE(commands.settle({{{kEdge + 1, tickets[0]}, {}, "another edge's"}}).empty());
  EXPECT_EQ(settled_by(0), 1U);
  EXPECT_EQ(settled_by(1), 0U);
  EXPECT_TRUE(commands.give_up(kStartTime + 1h).empty());
}

TEST_F(RelayCommands, IsNotCalledRefusedWhileAnotherAttemptMayHaveApplied) {
  submit("a");
  commands.resend(kStartTime + 1s, kStartTime + 3s);
  EXPECT_EQ(settled_by(0, ErrorCode::zone_full), 0U);
  EXPECT_EQ(settled_by(1, ErrorCode::server_full), 0U);
  commands.resend(kStartTime + 4s, kStartTime + 6s);
  EXPECT_EQ(settled_by(2, ErrorCode::zone_full), 1U);
}

TEST_F(RelayCommands, OneWithoutAnIdIsNeverSentAgain) {
  submit({});
  commands.resend(kStartTime + 1s, kStartTime + 3s);
  EXPECT_EQ(tickets.size(), 1U);
  EXPECT_TRUE(commands.give_up(kStartTime + 3s).empty());
  EXPECT_EQ(commands.give_up(kStartTime + 1min).at(0).refusal, ErrorCode::timeout);
  EXPECT_EQ(settled_by(0), 0U);
}

}  // namespace
}  // namespace ballworld::server::relay
