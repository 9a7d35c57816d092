#include "protocol/snapshot.hpp"

#include <gmock/gmock.h>

#include <cmath>
#include <map>
#include <random>

#include "tests/protocol/examples.hpp"

namespace ballworld::protocol {
namespace {

/// Balls that glide, bounce, jump, come and go at random.
class RestlessZone {
 public:
  RestlessZone(unsigned seed, int count) : random_(seed) { add(count); }

  void add(int count) {
    while (count-- > 0) {
      // Ids come in any order, as drops that waited at the mouth do.
      balls_[1 + random_() % (std::uint64_t{1} << 52)] = {between(0, 1e5), between(0, 1e5),
                                                          between(-9, 9), between(-9, 9)};
    }
    roster_ = nullptr;
  }

  void remove(float share) {
    std::erase_if(balls_, [&](const auto&) { return between(0, 1) < share; });
    roster_ = nullptr;
  }

  void move(float share_that_turn) {
    for (auto& [id, ball] : balls_) {
      if (between(0, 1) < share_that_turn) {
        ball.vx = between(-1, 1) * std::exp2(between(-3, 17));
        ball.vy = between(-1, 1) * std::exp2(between(-3, 17));
      }
      ball.x = std::clamp(ball.x + ball.vx, 0.F, sim::kMaxZoneSide);
      ball.y = std::clamp(ball.y + ball.vy, 0.F, sim::kMaxZoneSide);
    }
  }

  FramePtr frame() {
    auto roster = std::make_shared<sim::Roster>();
    auto frame = std::make_shared<sim::ZoneFrame>();
    for (const auto& [id, ball] : balls_) {
      roster->id.push_back(id);
      roster->radius.push_back(2 + static_cast<float>(id % 792) / 4);
      roster->color.push_back(id & 0xFFFFFF);
      roster->owner.push_back(id / 3);
      frame->x.push_back(ball.x);
      frame->y.push_back(ball.y);
      frame->meeting.push_back(ball.vx > 0);
      if (ball.vy > 100) frame->peg_hits.push_back(frame->x.size() * 1000);
    }
    if (!roster_) roster_ = roster;
    frame->roster = roster_;
    return frame;
  }

 private:
  struct Ball {
    float x, y, vx, vy;
  };

  float between(float min, float max) { return std::uniform_real_distribution(min, max)(random_); }

  std::mt19937_64 random_;
  std::map<sim::BallId, Ball> balls_;
  std::shared_ptr<const sim::Roster> roster_;
};

FramePtr decode_block(SnapshotDecoder& decoder, const std::string& block) {
  return decoder.decode(snapshot_header(1) + block)->zones.at(0).frame;
}

void expect_within(const sim::ZoneFrame& got, const sim::ZoneFrame& sent, float tolerance) {
  ASSERT_EQ(got.roster->id, sent.roster->id);
  ASSERT_EQ(got.roster->radius, sent.roster->radius);
  ASSERT_EQ(got.roster->color, sent.roster->color);
  ASSERT_EQ(got.roster->owner, sent.roster->owner);
  ASSERT_EQ(got.meeting, sent.meeting);
  ASSERT_EQ(got.peg_hits, sent.peg_hits);
  float worst = 0;
  for (std::size_t i = 0; i < sent.x.size(); ++i) {
    worst = std::max({worst, std::abs(got.x.at(i) - sent.x[i]), std::abs(got.y.at(i) - sent.y[i])});
  }
  ASSERT_LE(worst, tolerance);
}

std::string from_hex(const std::string& hex) {
  std::string bytes;
  for (std::size_t i = 0; i < hex.size(); i += 2)
    bytes += static_cast<char>(std::stoi(hex.substr(i, 2), nullptr, 16));
  return bytes;
}

TEST(Snapshots, StayWithinAnEighthForEveryViewerAndThroughAnEdge) {
  for (const int count : {0, 1, 9, 300}) {
    RestlessZone zone(count, count);
    ZoneEncoder encoder(3);
    ZoneEncoder edge(3);
    SnapshotDecoder viewer;
    SnapshotDecoder joiner;
    SnapshotDecoder edge_viewer;
    for (int turn = 0; turn < 200; ++turn) {
      SCOPED_TRACE("count " + std::to_string(count) + ", turn " + std::to_string(turn));
      zone.move(0.1F);
      if (turn % 3 == 1) zone.remove(turn == 100 ? 1 : 0.1F);
      if (turn % 4 == 1) zone.add(count / 8 + 1);
      const auto sent = zone.frame();
      const std::string block = encoder.advance(sent);
      const auto got = decode_block(viewer, block);
      ASSERT_NO_FATAL_FAILURE(expect_within(*got, *sent, 0.125F));
      expect_within(*decode_block(joiner, turn % 7 == 0 ? encoder.keyframe() : block), *got, 0);
      expect_within(*decode_block(edge_viewer, edge.advance(got)), *got, 0);
    }
  }
}

TEST(Snapshots, CostNextToNothingForBallsAtRest) {
  RestlessZone zone(1, 10'000);
  const auto resting = zone.frame();
  auto frame = std::make_shared<sim::ZoneFrame>(*resting);
  frame->meeting.clear();
  ZoneEncoder encoder(0);
  SnapshotDecoder decoder;
  const auto first = decode_block(decoder, encoder.advance(frame));
  const std::string asleep = encoder.advance(frame);
  EXPECT_LE(asleep.size(), 8);
  EXPECT_EQ(decode_block(decoder, asleep)->roster, first->roster);

  frame = std::make_shared<sim::ZoneFrame>(*frame);
  for (const int awake : {17, 4'000, 9'999}) frame->x[awake] += 3;
  EXPECT_LE(encoder.advance(frame).size(), 100);
}

TEST(Snapshots, CarryVelocitiesForSmallZonesOnly) {
  for (const std::size_t count : {kMaxBallsWithVelocities, kMaxBallsWithVelocities + 1}) {
    auto frame = std::make_shared<sim::ZoneFrame>(*RestlessZone(1, count).frame());
    EXPECT_EQ(velocity_block(0, *frame), "");
    frame->vx.assign(count, -sim::kMaxSpeed);
    frame->vy.assign(count, 0.2501F);
    SnapshotDecoder decoder;
    const auto got =
        decode_block(decoder, ZoneEncoder(0).advance(frame) + velocity_block(0, *frame));
    const std::size_t sent = count == kMaxBallsWithVelocities ? count : 0;
    EXPECT_EQ(got->vx, std::vector(sent, -sim::kMaxSpeed));
    EXPECT_EQ(got->vy, std::vector(sent, 0.25F));
  }
}

TEST(Snapshots, CutShortAreRefusedAndNeedAKeyframe) {
  for (const int count : {3, 200}) {
    RestlessZone zone(1, count);
    ZoneEncoder encoder(0);
    const std::string header = snapshot_header(1);
    const std::string keyframe = header + encoder.advance(zone.frame());
    zone.move(0.5F);
    const std::string delta = header + encoder.advance(zone.frame());
    for (std::size_t size = header.size() + 1; size < delta.size(); size += 7) {
      SnapshotDecoder decoder;
      ASSERT_TRUE(decoder.decode(keyframe));
      EXPECT_FALSE(decoder.decode(delta.substr(0, size)));
      EXPECT_THAT(decoder.decode(delta).error().message, testing::HasSubstr("keyframe"));
    }
  }
}

TEST(Snapshots, ExamplesDecodeToTheirJsonForm) {
  const auto examples = read_examples("snapshots.json");
  SnapshotDecoder decoder;
  for (const auto& example : examples.at("stream")) {
    SCOPED_TRACE(example.at("about").dump());
    const auto snapshot = decoder.decode(from_hex(example.at("hex")));
    ASSERT_TRUE(snapshot) << snapshot.error().message;
    EXPECT_EQ(snapshot->tick, example.at("tick").get<std::uint64_t>());
    auto zones = nlohmann::json::array();
    for (const auto& [zone, keyframe, frame] : snapshot->zones) {
      nlohmann::json columns{{"zone", zone}, {"peg_hits", frame->peg_hits}};
      const auto json = nlohmann::json::parse(zone_json("z", *frame, true));
      for (const auto& ball : json.at("balls")) {
        for (const auto& field : ball.items()) columns[field.key()].push_back(field.value());
      }
      zones.push_back(columns);
    }
    EXPECT_EQ(zones, example.at("zones"));
  }
  for (const auto& example : examples.at("malformed")) {
    EXPECT_FALSE(SnapshotDecoder().decode(from_hex(example.at("hex")))) << example;
  }
}

TEST(Snapshots, InJsonAreOneMessage) {
  sim::ZoneFrame frame{std::make_shared<sim::Roster>(sim::Roster{{7}, {2.5F}, {0xFF}, {9}}),
                       {10.3F},
                       {-0.2F},
                       {1},
                       {2}};
  const std::string zone = zone_json("a\"b", frame, false);
  EXPECT_EQ(zone, R"({"name":"a\"b","balls":[{"id":7,"x":10.25,"y":-0.25,"radius":2.5,)"
                  R"("color":"#0000ff","player":9,"meeting":false}]})");
  const std::array<std::string_view, 2> zones{zone, zone};
  EXPECT_EQ(snapshot_json(5, zones),
            R"({"type":"snapshot","tick":5,"zones":[)" + zone + "," + zone + "]}");
}

}  // namespace
}  // namespace ballworld::protocol
