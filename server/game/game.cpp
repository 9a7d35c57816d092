#include "server/game/game.hpp"

#include "server/game/messages.hpp"

namespace ballworld::server::game {

namespace {

/// While drops fall, the store is told this far ahead which ticks viewers may see. A restart runs
/// through them before it takes a command, so it never undoes a bounce that someone watched.
constexpr std::uint64_t kTicksShownAhead = sim::kTicksPerSecond / 2;

}  // namespace

Recovered::Recovered(store::Saved from, sim::Engine engine) : saved(std::move(from)) {
  if (saved.world.round > 0) arena = Arena::recover(saved, engine, unreported);
  if (!saved.raffle_facts.empty()) raffle = raffle::Raffle::restore(saved.raffle_facts, saved.fall);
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
    Errand errand(plan_round([&] { return std::move(*scene); }), std::launch::deferred);
    const Errand::Finish finish = **errand.prepared();
    settle(errand, SIZE_MAX);
    finish();
  }
  return finish_turn();
}

Turn Game::turn(Now now, std::span<Command> commands) {
  now_ = now;
  ++state_.clock;
  if (!errand_) players_.next_turn();  // an errand may hold a player
  state_.first_receipt = receipts_.forget_old(state_.clock);
  for (Command& command : commands) {
    // A refusal need not wait its turn, and a long errand would let them pile up.
    if (command.refusal && errand_) {
      update_.replies.push_back(answer(command).value());
    } else {
      waiting_.push_back(std::move(command));
    }
  }
  answer_waiting();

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
  errand_.reset();
  for (const Command& command : std::exchange(waiting_, {})) {
    update_.replies.push_back(refuse(command, stopping(), UINT64_MAX).value());
  }
  arena_->edit();
  Turn last = finish_turn();
  last.batch->world.shown_until = world().tick();
  return last;
}

void Game::step() {
  if (world().tick() % kTurnsPerSecond == 0) {
    for (std::size_t zone = 0; zone < zones_.size(); ++zone) {
      evict(zone, zones_[zone].guests.expired(world().tick()));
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

/// Follows a new scene, and a raffle's board as it comes and goes.
void Game::restage() {
  const sim::ZoneSpec* board = raffle_ ? raffle_->board() : nullptr;
  SharedText& described = board != nullptr ? raffle_described_ : round_described_;
  if (!described) described = describe_stage(world().scene(), board);
  update_.must_show |= std::exchange(stage_.described, described) != described;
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
