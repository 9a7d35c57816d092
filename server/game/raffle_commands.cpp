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

Game::Outcome Game::done_unless(const Refusal& refusal) const {
  if (refusal) return *refusal;
  return done();
}

void Game::flush_raffle(bool ended) {
  if (!raffle_) return;
  if (auto changes = raffle_->take_changes()) {
    std::uint64_t number = changes->first_index;
    for (std::string& fact : changes->facts) {
      batch_.facts.push_back({changes->raffle, number++, std::move(fact)});
    }
    batch_.raffles.push_back({changes->raffle, std::move(changes->summary)});
  }
  state_.raffle_ended = ended;
}

void Game::end_raffle() {
  if (!raffle_) return;
  if (raffle_->board() != nullptr) stage_.described = nullptr;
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
  auto opened = raffle::Raffle::open(
      {state_.raffle + 1, spec.name, iso_time(now_.unix_ms), raffle::fresh_secrets()}, open);
  if (!opened) return opened.error();
  end_raffle();
  ++state_.raffle;
  raffle_ = std::move(*opened);
  return done(raffle_->opening_ack_fields());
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

Game::Outcome Game::apply(const Command& /*command*/, const protocol::StartRaffle& begin) {
  if (!raffle_) return no_raffle();
  return done_unless(raffle_->start(begin, [&](std::uint32_t balls) {
    clear(*find_zone(raffle_->zone(), true));
    return arena_->edit().reserve_ids(balls);
  }));
}

Game::Outcome Game::apply(const Command& /*command*/, const protocol::Redraw& redraw) {
  return done_unless(raffle_ ? raffle_->redraw(redraw, iso_time(now_.unix_ms)) : no_raffle());
}

}  // namespace ballworld::server::game
