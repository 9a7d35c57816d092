#include <gtest/gtest.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <random>

#include "server/net/session/exchange.hpp"
#include "server/net/session/outbox.hpp"
#include "server/net/session/pace.hpp"
#include "server/net/stream/event_log.hpp"

namespace ballworld::server::net {
namespace {

TEST(Outbox, KeepsEveryByteInOrderThroughPartialWrites) {
  std::array<int, 2> ends{};
  ASSERT_EQ(socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()), 0);
  std::mt19937 random(1);
  Traffic traffic;
  Outbox outbox(ends[0], traffic);
  std::string sent;
  std::string received;
  for (int round = 0; round < 200 || received.size() < sent.size(); ++round) {
    Parcel parcel;
    for (auto pieces = round < 200 ? random() % 4 : 0; pieces > 0; --pieces) {
      const auto text = std::make_shared<const std::string>(random() % 30'000, 'a' + random() % 26);
      parcel.append(text);
      sent += *text;
    }
    outbox.send(parcel, {});
    std::string chunk(1 + random() % 30'000, '\0');
    const auto size = recv(ends[1], chunk.data(), chunk.size(), MSG_DONTWAIT);
    received.append(chunk, 0, size > 0 ? size : 0);
    outbox.flush();
    ASSERT_LT(round, 10'000);
  }
  EXPECT_TRUE(received == sent);
  EXPECT_EQ(traffic.backlog_bytes, 0U);
  close(ends[0]);
  close(ends[1]);
}

TEST(Pace, WaitsOutALateLinkAndThenTriesTheFullRateAgain) {
  Traffic traffic;
  const Outbox outbox(-1, traffic);
  Time now = Time() + seconds(1);
  Pace pace(now);
  const auto send = [&] {
    Parcel parcel;
    parcel.append(std::string(5'000, 'x'));
    pace.stamp(parcel, now);
    return std::string(1, parcel.copied().back());
  };
  pace.on_pong(send(), now);
  now += seconds(5);
  const std::string overdue = send();
  send();
  EXPECT_FALSE(pace.behind(outbox, now + milliseconds(300)));
  EXPECT_TRUE(pace.behind(outbox, now += seconds(1)));

  pace.slow_down(now);
  const std::string latest = send();
  pace.on_pong(overdue, now);
  EXPECT_TRUE(pace.behind(outbox, now));
  pace.on_pong(latest, now);
  EXPECT_FALSE(pace.behind(outbox, now));
  EXPECT_FALSE(pace.speed_up(now + seconds(1)));
  EXPECT_EQ(pace.rate(), 1U);
  EXPECT_TRUE(pace.speed_up(now + seconds(3)));
  EXPECT_EQ(pace.rate(), 0U);
}

TEST(EventLog, LeavesEventsThatItMissedToTheStore) {
  EventLog log;
  const auto append = [&](const std::vector<Event>& events) {
    log.append(std::make_shared<const EventBatch>(events));
  };
  append({{1, 7, "1"}, {2, 8, "2"}, {3, 7, "3"}, {4, 7, "4"}});
  Parcel parcel;
  EXPECT_EQ(log.read(1, 7, 1'000, parcel), 4U);
  EXPECT_EQ(parcel.copied().substr(2), R"({"type":"events","events":[3,4]})");

  append({{9, 7, "9"}});
  EXPECT_FALSE(log.has_all_after(4));
  EXPECT_TRUE(log.has_all_after(8));
}

struct SilentWorld : CommandPort, FeedPort, QueryPort {
  std::optional<protocol::Error> submit(Submission submission) override {
    route = submission.route;
    return std::nullopt;
  }
  void listen(std::function<void(const UpdatePtr&)> /*listener*/) override {}
  void ask(Query /*query*/, std::function<void(protocol::Result<Answer>)> /*done*/) override {}

  Route route;
};

TEST(Exchange, TakesOnlyItsOwnReplyAndOnlyOnce) {
  SilentWorld world;
  Exchange exchange({world, world, world}, 5, 0, {});
  std::vector<std::string> outcomes;
  exchange.submit({}, [&](const Reply& reply) { outcomes.push_back(reply.text); });
  exchange.settle({.replies = {{{6, world.route.ticket}, {}, "another gateway's"}}});
  exchange.settle({.replies = {{world.route, {}, "first"}, {world.route, {}, "second"}}});
  EXPECT_EQ(outcomes, std::vector<std::string>{"first"});
}

}  // namespace
}  // namespace ballworld::server::net
