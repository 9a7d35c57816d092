// How the game settles its boards, and goes from one round to the next.
#include <sodium.h>
#include <spdlog/spdlog.h>

#include "ballworld/sim/layout.hpp"
#include "protocol/scene_json.hpp"
#include "server/game/game.hpp"
#include "server/game/messages.hpp"

namespace ballworld::server::game {

std::vector<sim::Forecast> Game::forecasts(std::optional<std::size_t> only_zone,
                                           std::optional<PlayerId> only_owner) {
  std::vector<sim::Forecast> found;
  for (std::size_t zone = 0; zone < zones_.size(); ++zone) {
    if (only_zone.value_or(zone) != zone) continue;
    if (auto forecast = arena_->forecast(zone, only_owner)) found.push_back(std::move(forecast));
  }
  return found;
}

std::size_t Game::settle(Errand& errand, std::size_t most) {
  std::size_t taken = 0;
  while (taken < most && errand.has_landings()) {
    const auto foreseen = errand.take_landings(most - taken);
    record(arena_->land(foreseen.front().zone, foreseen));
    taken += foreseen.size();
    unseen_ = true;
  }
  return taken;
}

Errand::Plan Game::plan_round(std::function<protocol::Result<sim::Scene>()> scene) {
  sim::Origin origin{.first_ball = arena_ ? world().next_ball() : 1};
  if (options_.seed) {
    origin.seed = *options_.seed + state_.round;
  } else {
    randombytes_buf(&origin.seed, sizeof origin.seed);
  }
  return {[this] { return forecasts(); },
          [this, read = std::move(scene), origin, engine = options_.engine]() -> Errand::Prepared {
            auto chosen = read();
            if (!chosen) return std::unexpected(chosen.error());
            const auto next = std::make_shared<sim::World>(std::move(*chosen), origin, engine);
            return Errand::Finish([this, next, text = protocol::write_scene(next->scene()),
                                   described = describe_stage(next->scene())] {
              begin_round(std::move(*next), text, described);
              return done();
            });
          }};
}

void Game::begin_round(sim::World next, std::string scene, SharedText described) {
  if (arena_) {
    players_.flush(batch_);
    next.set_tick(world().tick());
  }
  arena_.emplace(std::move(next));
  batch_.rounds.push_back({.round = ++state_.round,
                           .after_seq = state_.seq,
                           .started_ms = now_.unix_ms,
                           .scene_name = world().scene().name,
                           .scene = std::move(scene)});
  index_zones();
  round_described_ = std::move(described);
  spdlog::info("round {} has begun", state_.round);
}

void Game::index_zones() {
  zones_.clear();
  for (const sim::ZoneSpec& spec : world().scene().zones) {
    Zone& zone = zones_.emplace_back(Zone{sim::prizes_of(spec), BoardGate(spec)});
    if (sim::takes_drops(spec)) continue;
    const auto roster = arena_->capture(zones_.size() - 1).roster;
    for (std::size_t index = 0; index < roster->id.size(); ++index) {
      if (roster->owner[index] == 0) continue;
      const Player* owner = players_.find(roster->owner[index]);
      if (owner == nullptr || owner->row.host) continue;
      zone.guests.add(owner->row, roster->id[index], 1, world().tick());
    }
  }
  stage_ = {.scene = std::make_shared<const sim::Scene>(world().scene())};
}

}  // namespace ballworld::server::game
