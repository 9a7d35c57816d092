#include "server/game/game.hpp"

#include <sodium.h>
#include <spdlog/spdlog.h>

#include "ballworld/sim/layout.hpp"
#include "protocol/scene_json.hpp"
#include "server/game/messages.hpp"

namespace ballworld::server::game {

namespace {

/// While drops fall, the store is told this far ahead which ticks viewers may see. A restart runs
/// through them before it takes a command, so it never undoes a bounce that someone watched.
constexpr std::uint64_t kTicksShownAhead = sim::kTicksPerSecond / 2;

Reply repeat_of(const Command& command, const store::ReceiptRow& receipt) {
  if (receipt.fingerprint != command.fingerprint) {
    return refusal_of(command, {ErrorCode::conflict, "id: already used for another command", "id"});
  }
  return {command.route, std::nullopt, ack_message(command.id, receipt.ack)};
}

}  // namespace

Recovered::Recovered(store::Saved from, sim::Engine engine) : saved(std::move(from)) {
  if (saved.world.round > 0) arena = Arena::recover(saved, engine, unreported);
  if (!saved.raffle_facts.empty()) raffle = raffle::Raffle::restore(saved.raffle_facts);
}

Game::Game(Recovered recovered, const GameOptions& options, const Services& services)
    : options_(options),
      services_(services),
      state_(recovered.saved.world),
      stored_(state_),
      arena_(std::move(recovered.arena)),
      raffle_(std::move(recovered.raffle)),
      unreported_(std::move(recovered.unreported)),
      players_(services.reader, state_),
      receipts_(std::move(recovered.saved.receipts), state_.first_receipt) {}

Turn Game::start(Now now, std::optional<sim::Scene> scene) {
  now_ = now;
  if (arena_) {
    index_zones();
    record(std::exchange(unreported_, {}));
    while (world().tick() < stored_.shown_until) record(arena_->step());
  }
  if (scene) {
    end_raffle();
    begin_round(std::move(*scene));
  }
  return finish_turn();
}

Turn Game::turn(Now now, std::span<Command> commands) {
  now_ = now;
  ++state_.clock;
  players_.next_turn();
  state_.first_receipt = receipts_.forget_old(state_.clock);
  for (Command& command : commands) update_.replies.push_back(answer(command));

  if (!state_.settings.paused) {
    steps_owed_ += state_.settings.speed;
    if (steps_owed_ >= 1) {
      steps_owed_ -= 1;
      step();
    }
  }
  return finish_turn();
}

Turn Game::stop(Now now) {
  now_ = now;
  arena_->edit();
  Turn last = finish_turn();
  last.batch->world.shown_until = world().tick();
  return last;
}

const store::ReceiptRow* Game::receipt_for(const Command& command) const {
  return command.id ? receipts_.find(command.key) : nullptr;
}

Reply Game::answer(Command& command) {
  if (const auto* receipt = receipt_for(command)) return repeat_of(command, *receipt);
  if (command.refusal) return refusal_of(command, *command.refusal);

  const Outcome outcome = std::visit(
      [&]<typename Action>(const Action& action) -> Outcome {
        if constexpr (std::is_same_v<Action, protocol::Hello> ||
                      std::is_same_v<Action, protocol::Subscribe>) {
          return Error{ErrorCode::bad_request, "type: this is only for a WebSocket", "type"};
        } else {
          return apply(command, action);
        }
      },
      command.action);
  if (!outcome) return refusal_of(command, outcome.error());

  host_spoke_ |= protocol::needs_host(command.action);
  if (command.id) {
    batch_.receipts.push_back(receipts_.add({.key = command.key,
                                             .fingerprint = command.fingerprint,
                                             .clock = state_.clock,
                                             .ack = *outcome}));
  }
  return {command.route, std::nullopt, ack_message(command.id, *outcome)};
}

std::optional<Reply> Game::refuse(const Command& command, const Error& why,
                                  std::uint64_t durable_clock) const {
  const auto* receipt = receipt_for(command);
  if (receipt == nullptr) return refusal_of(command, why);
  if (receipt->clock > durable_clock) return std::nullopt;
  return repeat_of(command, *receipt);
}

store::Ack Game::done(std::string fields) const {
  store::Ack ack{.tick = world().tick()};
  if (!fields.empty()) ack.fields = std::make_shared<const std::string>(std::move(fields));
  return ack;
}

void Game::step() {
  if (world().tick() % kTurnsPerSecond == 0) {
    for (std::size_t zone = 0; zone < zones_.size(); ++zone) {
      arena_->remove(zone, zones_[zone].guests.take_expired(world().tick()));
    }
  }
  record(arena_->step());
  if (raffle_) raffle_->advance();
  unseen_ = true;
}

void Game::record(std::span<const sim::Landing> landings) {
  for (const sim::Landing& landing : landings) {
    if (!landing.dropped) continue;
    const sim::Prize& prize = zones_[landing.zone].prizes[landing.slot];
    const Player& player = players_.count_landing(landing.owner, prize.points);
    batch_.results.push_back({.seq = ++state_.seq,
                              .tick = world().tick(),
                              .round = state_.round,
                              .time_ms = now_.unix_ms,
                              .zone = world().scene().zones[landing.zone].name,
                              .ball = landing.ball,
                              .player = landing.owner,
                              .name = player.row.name,
                              .slot = landing.slot,
                              .label = prize.label,
                              .points = prize.points,
                              .score = player.score.score});
  }
}

void Game::settle(std::size_t zone) {
  if (world().drops_in_play(zone) == 0) return;
  record(arena_->edit().settle(zone));
  update_.must_show = true;
}

void Game::settle_all() {
  for (std::size_t zone = 0; zone < zones_.size(); ++zone) settle(zone);
}

void Game::begin_round(sim::Scene scene) {
  sim::Origin origin;
  if (arena_) {
    settle_all();
    players_.flush(batch_);
    origin = {.tick = world().tick(), .first_ball = world().next_ball()};
  }
  if (options_.seed) {
    origin.seed = *options_.seed + state_.round;
  } else {
    randombytes_buf(&origin.seed, sizeof origin.seed);
  }
  arena_.emplace(sim::World(std::move(scene), origin, options_.engine));
  batch_.rounds.push_back({.round = ++state_.round,
                           .after_seq = state_.seq,
                           .started_ms = now_.unix_ms,
                           .scene_name = world().scene().name,
                           .scene = protocol::write_scene(world().scene())});
  index_zones();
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

/// Describes the scene again if it has changed, or a raffle's board has come or gone.
void Game::restage() {
  const sim::ZoneSpec* board = raffle_ ? raffle_->board() : nullptr;
  if (stage_.described && raffle_on_stage_ == (board != nullptr)) return;
  raffle_on_stage_ = board != nullptr;
  sim::Scene shown = world().scene();
  for (std::size_t zone = 0; zone < zones_.size(); ++zone) {
    if (raffle_has(zone)) shown.zones[zone] = *board;
  }
  stage_.described = std::make_shared<const std::string>(protocol::describe_scene(shown));
  update_.must_show = true;
}

/// Gives nothing for a turn that a restart need not know of, so an idle world writes nothing.
std::optional<store::Batch> Game::take_batch() {
  players_.flush(batch_);
  flush_raffle();
  state_.player_ceiling = services_.ids.wanted_ceiling(state_.player_ceiling);
  const bool falling = !state_.settings.paused && arena_->drops_in_play() > 0;
  if (!host_spoke_ && !arena_->has_changes() && batch_.results.empty() && batch_.receipts.empty() &&
      batch_.players.empty() && batch_.raffles.empty() &&
      state_.player_ceiling == stored_.player_ceiling &&
      !(falling && world().tick() > stored_.shown_until)) {
    return std::nullopt;
  }
  state_.shown_until = world().tick() + (falling ? kTicksShownAhead : 0);
  batch_.world = state_;
  arena_->flush(batch_);
  stored_ = batch_.world;
  return std::exchange(batch_, {});
}

Turn Game::finish_turn() {
  restage();
  const bool snapshot =
      ++turns_since_snapshot_ >= kTurnsPerSecond / options_.snapshot_rate && unseen_;
  if (snapshot || update_.must_show) {
    turns_since_snapshot_ = 0;
    unseen_ = false;
    for (std::size_t zone = 0; zone < zones_.size(); ++zone) {
      update_.zones.push_back(raffle_has(zone)
                                  ? raffle_->capture()
                                  : std::make_shared<const sim::ZoneFrame>(arena_->capture(zone)));
    }
  }

  // Entries pour in, and each changes the message that every viewer gets.
  if (!raffle_) {
    static const auto none = std::make_shared<const std::string>(raffle::kNoRaffleMessage);
    raffle_message_ = none;
  } else if (!raffle_message_ || host_spoke_ || raffle_->phase() != raffle::Phase::open ||
             state_.clock % kTurnsPerTotals == 0) {
    raffle_message_ = raffle_->message();
  }

  View view{.tick = world().tick(),
            .clock = state_.clock,
            .seq = state_.seq,
            .round = state_.round,
            .settings = state_.settings,
            .stage = stage_,
            .raffle = raffle_message_};
  for (std::size_t zone = 0; zone < zones_.size(); ++zone) {
    if (raffle_has(zone)) {
      const auto slots = raffle_->slot_counts();
      view.zones.push_back({raffle_->ball_count(), {slots.begin(), slots.end()}});
    } else {
      view.zones.push_back({world().ball_count(zone), arena_->slot_counts(zone)});
    }
  }
  Turn finished{std::move(view), take_batch(), std::exchange(update_, {})};
  host_spoke_ = false;
  return finished;
}

}  // namespace ballworld::server::game
