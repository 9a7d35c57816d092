#include "server/game/arena.hpp"

#include "protocol/snapshot.hpp"

namespace ballworld::server::game {
namespace {

// A checkpoint is due once a replay would take a few tenths of a second.
constexpr std::uint64_t kMaxReplayedChanges = 20'000;
constexpr std::uint64_t kMaxReplayedBallTicks = 3'000'000;
constexpr std::uint64_t kBallsWorthOneTick = 500;  // what a step costs with no balls
/// A huge world would otherwise spend its time saving itself.
constexpr std::uint64_t kLeastTicksBetweenCheckpoints = 2 * sim::kTicksPerSecond;

}  // namespace

Arena::Arena(sim::World world) : world_(std::move(world)) {
  uncounted_.resize(slots_before(world_.scene().zones.size()));
}

void Arena::record(store::Change change, sim::BallId first_ball, const sim::Spawn& request) {
  journal_.push_back({changes_++, world_.tick(), change, first_ball, request});
}

sim::Admission Arena::drop(const sim::Drop& drop) {
  sim::Admission admission = world_.drop(drop);
  if (admission.refusal == sim::Refusal::none) {
    record(store::Change::drop, admission.first,
           {.zone = drop.zone,
            .x = drop.x,
            .color = drop.color,
            .count = drop.count,
            .owner = drop.owner});
  }
  return admission;
}

sim::Admission Arena::spawn(const sim::Spawn& spawn) {
  sim::Admission admission = world_.spawn(spawn);
  if (admission.refusal == sim::Refusal::none) record(store::Change::spawn, admission.first, spawn);
  return admission;
}

void Arena::remove(std::size_t zone, std::vector<sim::BallId> balls) {
  if (balls.empty()) return;
  world_.remove(zone, balls);
  record(store::Change::remove, 0, {.zone = zone});
  journal_.back().removed = std::move(balls);
}

std::span<const sim::Landing> Arena::step() {
  ++ticks_;
  ball_ticks_ += kBallsWorthOneTick + ball_count();
  return world_.step();
}

std::vector<sim::Landing> Arena::land(std::size_t zone, std::span<const sim::Landing> foreseen) {
  ball_ticks_ += world_.ball_count(zone);
  std::vector<sim::Landing> landings = world_.land(zone, foreseen);
  record(store::Change::land, 0, {.zone = zone});
  for (const sim::Landing& landing : landings) journal_.back().removed.push_back(landing.ball);
  return landings;
}

sim::World& Arena::edit() {
  edited_ = true;
  return world_;
}

sim::ZoneFrame Arena::capture(std::size_t zone) {
  return world_.capture(zone, world_.ball_count(zone) <= protocol::kMaxBallsWithVelocities);
}

std::size_t Arena::slots_before(std::size_t zone) const {
  std::size_t slots = 0;
  for (std::size_t each = 0; each < zone; ++each) slots += world_.slot_counts(each).size();
  return slots;
}

std::vector<std::uint64_t> Arena::slot_counts(std::size_t zone) const {
  const auto counted = world_.slot_counts(zone);
  std::vector<std::uint64_t> counts(counted.begin(), counted.end());
  std::size_t index = slots_before(zone);
  for (std::uint64_t& count : counts) count += uncounted_[index++];
  return counts;
}

std::size_t Arena::ball_count() const {
  std::size_t balls = 0;
  for (std::size_t zone = 0; zone < world_.scene().zones.size(); ++zone) {
    balls += world_.ball_count(zone);
  }
  return balls;
}

std::size_t Arena::drops_in_play() const {
  std::size_t drops = 0;
  for (std::size_t zone = 0; zone < world_.scene().zones.size(); ++zone) {
    drops += world_.drops_in_play(zone);
  }
  return drops;
}

void Arena::flush(store::Batch& batch) {
  batch.world.tick = world_.tick();
  batch.world.next_ball = world_.next_ball();
  if (edited_ || changes_ > kMaxReplayedChanges ||
      (ball_ticks_ > kMaxReplayedBallTicks && ticks_ >= kLeastTicksBetweenCheckpoints)) {
    batch.checkpoint = {.seq = batch.world.seq, .world = world_.save(), .uncounted = uncounted_};
    edited_ = false;
    changes_ = ticks_ = ball_ticks_ = 0;
    journal_.clear();
  }
  batch.journal = std::exchange(journal_, {});
}

}  // namespace ballworld::server::game
