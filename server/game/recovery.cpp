// How an `Arena` comes back from a checkpoint and a journal.
#include <spdlog/spdlog.h>

#include <algorithm>
#include <stdexcept>

#include "protocol/scene_json.hpp"
#include "server/game/arena.hpp"

namespace ballworld::server::game {
namespace {

sim::Drop drop_of(const sim::Spawn& request) {
  return {request.zone, request.x, request.count, request.owner, request.color};
}

/// Returns whether the change gave the balls that it gave the first time.
bool repeat(sim::World& world, const store::JournalRow& row) {
  if (row.change == store::Change::remove || row.change == store::Change::land) {
    world.remove(row.request.zone, row.removed);
    return true;
  }
  const sim::Admission admission = row.change == store::Change::drop
                                       ? world.drop(drop_of(row.request))
                                       : world.spawn(row.request);
  return admission.refusal == sim::Refusal::none && admission.first == row.first_ball;
}

void skip_ids_to(sim::World& world, sim::BallId ball) {
  if (ball > world.next_ball()) world.reserve_ids(ball - world.next_ball());
}

}  // namespace

Arena Arena::recover(const store::Saved& saved, sim::Engine engine,
                     std::vector<sim::Landing>& unreported) {
  const auto scene = protocol::parse_scene(saved.scene);
  if (!scene) throw std::invalid_argument(scene.error().message);
  const auto restore = [&](const sim::Checkpoint& checkpoint) {
    Arena arena(sim::World(*scene, checkpoint, engine));
    if (saved.checkpoint.uncounted.size() == arena.uncounted_.size()) {
      arena.uncounted_ = saved.checkpoint.uncounted;
    }
    return arena;
  };
  for (const store::JournalRow& row : saved.journal) {
    if (row.request.zone >= scene->zones.size()) throw std::invalid_argument("a bad journal");
  }

  if (saved.checkpoint.world.physics_version == sim::kPhysicsVersion) {
    try {
      Arena arena = restore(saved.checkpoint.world);
      if (arena.replay(saved)) return arena;
      spdlog::warn("the replay did not give the stored results, which stand");
    } catch (const std::invalid_argument& error) {
      // The balls may be whole though the solver's state is not. If not, `restore` throws again.
      spdlog::debug("no exact replay: {}", error.what());
    }
  }
  Arena arena = restore({.balls = saved.checkpoint.world.balls, .physics_version = 0});
  arena.salvage(saved, unreported);
  spdlog::info("the world cannot be replayed exactly; drops without a result fall afresh");
  return arena;
}

/// Returns whether it gave exactly the stored results.
bool Arena::replay(const store::Saved& saved) {
  auto result = saved.results.begin();
  const auto run_to = [&](std::uint64_t tick) {
    while (world_.tick() < tick) {
      for (const sim::Landing& landing : world_.step()) {
        if (!landing.dropped) continue;
        if (result == saved.results.end()) return false;
        if (result->ball != landing.ball || result->slot != landing.slot) return false;
        ++result;
      }
    }
    return true;
  };
  const auto land = [&](const store::JournalRow& row) {
    std::vector<sim::Landing> landings;
    for (const sim::BallId ball : row.removed) {
      if (result == saved.results.end() || result->ball != ball) return false;
      landings.push_back({.slot = (result++)->slot, .ball = ball});
    }
    return world_.land(row.request.zone, landings).size() == landings.size();
  };
  for (const store::JournalRow& row : saved.journal) {
    if (!run_to(row.tick)) return false;
    if (!(row.change == store::Change::land ? land(row) : repeat(world_, row))) return false;
  }
  return run_to(saved.world.tick) && result == saved.results.end();
}

/// Repeats the journal without the balls that have results. Every other drop keeps its id.
void Arena::salvage(const store::Saved& saved, std::vector<sim::Landing>& unreported) {
  const auto& zones = world_.scene().zones;
  std::vector<sim::BallId> resolved;
  for (const store::ResultRow& result : saved.results) {
    resolved.push_back(result.ball);
    const std::size_t zone =
        std::ranges::find(zones, result.zone, &sim::ZoneSpec::name) - zones.begin();
    const std::size_t slot = slots_before(zone) + result.slot;
    if (slot < uncounted_.size()) ++uncounted_[slot];
  }
  std::ranges::sort(resolved);
  for (std::size_t zone = 0; zone < zones.size(); ++zone) world_.remove(zone, resolved);

  const auto report = [&](std::span<const sim::Landing> landings) {
    unreported.append_range(landings);
  };
  const auto run_to = [&](std::uint64_t tick) {
    while (world_.tick() < tick) report(world_.step());
  };
  for (const store::JournalRow& row : saved.journal) {
    run_to(row.tick);
    skip_ids_to(world_, row.first_ball);
    if (row.change != store::Change::drop) {
      repeat(world_, row);  // a spawn that no longer fits is no result, and can go
      continue;
    }
    sim::Drop drop = drop_of(row.request);
    drop.count = 1;
    for (sim::BallId ball = row.first_ball; ball < row.first_ball + row.request.count; ++ball) {
      if (std::ranges::binary_search(resolved, ball)) continue;
      skip_ids_to(world_, ball);
      if (world_.drop(drop).refusal == sim::Refusal::none) continue;
      report(world_.settle(drop.zone));
      const sim::Admission again = world_.drop(drop);
      if (again.refusal != sim::Refusal::none) throw std::invalid_argument(again.reason);
    }
  }
  run_to(saved.world.tick);
  skip_ids_to(world_, saved.world.next_ball);
}

}  // namespace ballworld::server::game
