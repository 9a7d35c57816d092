#include "server/game/game.hpp"
#include "server/game/messages.hpp"

namespace ballworld::server::game {

bool Game::raffle_unfinished() const {
  return raffle_ && raffle_->phase() != raffle::Phase::finished;
}

/// Whether the raffle's board stands in the place of this zone.
bool Game::raffle_has(std::size_t zone) const {
  return raffle_ && raffle_->board() != nullptr &&
         raffle_->zone() == world().scene().zones[zone].name;
}

void Game::flush_raffle(bool ended) {
  if (!raffle_) return;
  if (auto changes = raffle_->take_changes()) {
    std::uint64_t number = changes->first_index;
    for (std::string& fact : changes->facts) {
      batch_.facts.push_back({changes->raffle, number++, std::move(fact)});
    }
    batch_.raffles.push_back({changes->raffle, std::move(changes->summary)});
    if (changes->fall) batch_.fall = {changes->raffle, std::move(*changes->fall)};
  }
  state_.raffle_ended = ended;
}

void Game::end_raffle() {
  if (!raffle_) return;
  raffle_->end();
  flush_raffle(true);
  raffle_.reset();
}

Game::Outcome Game::apply(const Command& /*command*/, const protocol::OpenRaffle& open) {
  if (raffle_unfinished()) return raffle_running();
  const auto zone = find_zone(open.zone, true);
  if (!zone) return zone.error();
  const sim::ZoneSpec& spec = world().scene().zones[*zone];
  if (!sim::takes_drops(spec)) {
    return Error{ErrorCode::not_allowed, "zone: a raffle needs a board", "zone"};
  }
  const raffle::Opening opening{state_.raffle + 1, spec.name, iso_time(now_.unix_ms),
                                raffle::fresh_secrets()};
  const auto prepare = [this, opening, open]() -> Errand::Prepared {
    auto opened = raffle::Raffle::open(opening, open);
    if (!opened) return std::unexpected(opened.error());
    const auto next = std::make_shared<raffle::Raffle>(std::move(*opened));
    return Errand::Finish([this, next, fields = next->opening_ack_fields()] {
      end_raffle();
      ++state_.raffle;
      raffle_ = std::move(*next);
      return done(fields);
    });
  };
  return Errand::Plan{.prepare = prepare};
}

Game::Outcome Game::apply(const Command& command, const protocol::Enter& enter) {
  if (command.sender.card.id < kFirstGuest && !enter.on_behalf_of) return needs_own_token();
  const auto found = player_for(command, enter.on_behalf_of);
  if (!found) return found.error();
  if (!raffle_) return no_raffle();
  Player& player = **found;
  store::PlayerRow& row = player.row;
  if (auto refusal = raffle_->enter({row.id, row.name, row.color}, enter.code)) return *refusal;
  row.entered = raffle_->id();
  players_.save(player);
  notify(player);
  return done();
}

/// A copy for an errand to change, which then takes the raffle's place.
std::shared_ptr<raffle::Raffle> Game::draft_raffle() {
  flush_raffle();
  return std::make_shared<raffle::Raffle>(raffle_->draft());
}

Game::Outcome Game::close_raffle() {
  if (!raffle_) return no_raffle();
  if (raffle_->phase() != raffle::Phase::open) return done();
  const auto close = [this, draft = draft_raffle()]() -> Errand::Prepared {
    if (auto refusal = draft->close()) return std::unexpected(*refusal);
    return Errand::Finish([this, draft] {
      raffle_ = std::move(*draft);
      return done();
    });
  };
  return Errand::Plan{.prepare = close};
}

Game::Outcome Game::apply(const Command& /*command*/, const protocol::StartRaffle& begin) {
  if (!raffle_) return no_raffle();
  if (raffle_->phase() > raffle::Phase::closed) {
    return Error{ErrorCode::not_allowed, "this raffle has already been started"};
  }
  const std::size_t zone = *find_zone(raffle_->zone(), true);
  const auto start = [this, begin, zone, draft = draft_raffle(), scene = stage_.scene,
                      first_ball = world().next_ball()]() -> Errand::Prepared {
    if (auto refusal = draft->start(begin, first_ball)) return std::unexpected(*refusal);
    return Errand::Finish([this, zone, draft, described = describe_stage(*scene, draft->board())] {
      clear(zone);
      arena_->edit().reserve_ids(static_cast<std::uint32_t>(draft->ball_count()));
      raffle_ = std::move(*draft);
      raffle_described_ = described;
      return done();
    });
  };
  return Errand::Plan{[this, zone] { return forecasts(zone); }, start};
}

Game::Outcome Game::apply(const Command& /*command*/, const protocol::Redraw& redraw) {
  if (!raffle_) return no_raffle();
  if (auto refusal = raffle_->redraw(redraw, iso_time(now_.unix_ms))) return *refusal;
  return done();
}

}  // namespace ballworld::server::game
