// usage: ballworld-bench-stream gas|plinko|asleep|churn BALLS
// Writes to stdout, each after its length in four bytes: the encoder's ns a ball as text, and then
// for a joiner's keyframe and each later snapshot the message, the true x and the true y.
#include <algorithm>
#include <cstdio>
#include <ctime>
#include <string>

#include "protocol/snapshot.hpp"
#include "tests/sim/physics/setups.hpp"

namespace {

using namespace ballworld;
namespace setups = sim::physics::setups;

constexpr std::size_t kSnapshots = 60;
constexpr std::size_t kBeforeJoining = 2;
constexpr int kTicksPerSnapshot = 2;
constexpr int kMaxTicksToSleep = 60 * sim::kTicksPerSecond;
constexpr std::size_t kTimedBalls = 5'000'000;

/// With `churn`, a hundredth of the balls leave at each snapshot and come back under new ids.
std::vector<protocol::FramePtr> record(const std::string& scene, std::uint32_t count) {
  const auto setup = scene == "plinko"   ? setups::plinko(count)
                     : scene == "asleep" ? setups::pile(count)
                                         : setups::gas(count);
  auto solid = setups::build(setup);
  const int warm_up = scene == "asleep" ? kMaxTicksToSleep : setup.warm_up;
  for (int tick = 0; tick < warm_up && solid.sleeping_count() < count; ++tick) {
    setups::advance(solid, setup);
  }

  std::vector<protocol::FramePtr> frames;
  std::shared_ptr<sim::Roster> roster;
  const std::size_t replaced = scene == "churn" ? count / 100 + 1 : 0;
  for (std::size_t first = 0; frames.size() < kBeforeJoining + kSnapshots; first += replaced) {
    for (int tick = 0; tick < kTicksPerSnapshot; ++tick) setups::advance(solid, setup);
    if (!roster || replaced > 0) {
      roster = std::make_shared<sim::Roster>();
      for (std::size_t id = first; id < first + count; ++id) {
        roster->id.push_back(id);
        roster->radius.push_back(setup.balls[id % count].radius);
        roster->color.push_back(0x204080 + 0x1F1707 * (id * id % 8));
        roster->owner.push_back(0);
      }
    }
    sim::ZoneFrame frame{.roster = roster,
                         .x = std::vector<float>(count),
                         .y = std::vector<float>(count),
                         .peg_hits = solid.take_peg_hits()};
    const auto balls = solid.balls();
    for (std::size_t i = 0; i < count; ++i) {
      const std::size_t place = (balls.handle[i] + count - first % count) % count;
      frame.x[place] = balls.x[i];
      frame.y[place] = balls.y[i];
    }
    frames.push_back(std::make_shared<sim::ZoneFrame>(std::move(frame)));
  }
  return frames;
}

struct Stream {
  std::vector<std::string> messages;
  double ns_per_ball = 0;
};

Stream encode(const std::vector<protocol::FramePtr>& frames) {
  Stream stream;
  protocol::ZoneEncoder encoder(0);
  const auto send = [&](const std::string& block) {
    stream.messages.push_back(
        protocol::snapshot_header(kTicksPerSnapshot * stream.messages.size()) + block);
  };
  for (std::size_t i = 0; i < kBeforeJoining; ++i) encoder.advance(frames[i]);
  send(encoder.keyframe());
  const std::clock_t began = std::clock();
  for (std::size_t i = kBeforeJoining; i < frames.size(); ++i) send(encoder.advance(frames[i]));
  const double ns = 1e9 * static_cast<double>(std::clock() - began) / CLOCKS_PER_SEC;
  stream.ns_per_ball = ns / static_cast<double>(kSnapshots * frames[0]->x.size());
  return stream;
}

template <typename Values>
void put(const Values& values) {
  const std::uint32_t size = values.size() * sizeof values[0];
  std::fwrite(&size, sizeof size, 1, stdout);
  std::fwrite(values.data(), 1, size, stdout);
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  const std::uint32_t count = std::stoul(argv[2]);
  const auto frames = record(argv[1], count);
  const Stream stream = encode(frames);
  std::vector<double> times(std::max<std::size_t>(5, kTimedBalls / kSnapshots / count));
  for (double& time : times) time = encode(frames).ns_per_ball;
  std::ranges::sort(times);
  put(std::to_string(times[times.size() / 2]));
  for (std::size_t i = 0; i < stream.messages.size(); ++i) {
    put(stream.messages[i]);
    put(frames[i + kBeforeJoining - 1]->x);
    put(frames[i + kBeforeJoining - 1]->y);
  }
}
