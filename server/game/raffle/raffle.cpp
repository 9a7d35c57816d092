#include "server/game/raffle/raffle.hpp"

#include <algorithm>
#include <utility>

#include "server/game/raffle/board.hpp"
#include "server/game/raffle/codes.hpp"
#include "server/game/raffle/fall.hpp"
#include "server/game/raffle/ledger.hpp"
#include "server/game/raffle/name_list.hpp"
#include "server/game/raffle/views.hpp"
#include "server/hex.hpp"

namespace ballworld::server::raffle {

using protocol::Error;
using protocol::ErrorCode;

/// A restart simulates at most this much of the fall again.
constexpr std::uint32_t kTicksBetweenSavedFalls = 2 * sim::kTicksPerSecond;

struct Raffle::State {
  Ledger ledger;
  std::optional<Fall> fall;
  std::uint32_t tick = 0;  // runs ahead of the ledger's by less than a second
  std::uint64_t facts_taken = 0;
  std::vector<std::string> new_facts;
  std::optional<sim::Checkpoint> new_fall;
  std::shared_ptr<const std::string> message;
  bool message_stale = true;

  void record(const Fact& fact) {
    ledger.apply(fact);
    new_facts.push_back(write_fact(fact));
    message_stale = true;
    if (ledger.phase >= Phase::finished) fall.reset();
  }

  void line_up(const Started& start) {
    fall.emplace(ledger.terms.board, ledger.dealt);
    fall->dress(start.first_ball, ledger.terms.entrants, ledger.dealt);
    fall->pass_over(ledger.order);
  }

  void skip_to(const sim::Checkpoint& saved, const Started& start) {
    running_fall().skip_to(saved);
    if (const auto fallen = static_cast<std::uint32_t>(running_fall().tick()); fallen > 0) {
      tick = start.countdown_ticks + fallen;
    }
  }

  std::vector<std::uint32_t> step() {
    ++tick;
    if (!fall || !ledger.start || tick <= ledger.start->countdown_ticks) return {};
    return fall->step();
  }

  Fall& running_fall() {
    if (!fall) throw std::logic_error("the raffle has no board");
    return *fall;
  }
};

Raffle::Raffle(std::unique_ptr<State> state) : state_(std::move(state)) {}
Raffle::Raffle(Raffle&& other) noexcept = default;
Raffle& Raffle::operator=(Raffle&& other) noexcept = default;
Raffle::~Raffle() = default;

protocol::Result<Raffle> Raffle::open(const Opening& opening, const protocol::OpenRaffle& command) {
  if (command.names && command.codes > 0) {
    return std::unexpected(Error{ErrorCode::bad_request,
                                 "codes: a raffle takes a list of names or entry codes, not both",
                                 "codes"});
  }
  std::vector<std::string> names;
  if (command.names) {
    auto list = read_name_list(*command.names);
    if (!list) return std::unexpected(list.error());
    names = std::move(*list);
  }
  Raffle raffle(std::make_unique<State>());
  raffle.state_->record(Opened{.id = opening.id,
                               .zone = opening.zone,
                               .time = opening.time,
                               .seed = to_hex(opening.secrets.seed),
                               .signing_key = to_hex(opening.secrets.signing),
                               .prizes = command.prizes,
                               .codes = make_codes(opening.secrets.codes, command.codes),
                               .names = std::move(names)});
  if (command.names) raffle.close();
  return raffle;
}

Raffle Raffle::restore(std::span<const std::string> facts,
                       const std::optional<sim::Checkpoint>& fall) {
  auto state = std::make_unique<State>();
  state->ledger = Ledger::read(facts);
  state->facts_taken = facts.size();
  if (state->ledger.start && state->ledger.phase < Phase::finished) {
    state->line_up(*state->ledger.start);
    if (fall) state->skip_to(*fall, *state->ledger.start);
    // Under other physics some balls land early. They rank behind those already on record.
    std::vector<std::uint32_t> early;
    while (state->tick < state->ledger.tick) {
      early.append_range(state->step());
    }
    if (!early.empty()) state->record(Advanced{state->tick, std::move(early)});
  }
  return Raffle(std::move(state));
}

Raffle Raffle::draft() const {
  auto copy = std::make_unique<State>();
  copy->ledger = state_->ledger;
  copy->facts_taken = state_->facts_taken + state_->new_facts.size();
  return Raffle(std::move(copy));
}

Raffle::Refusal Raffle::enter(const Entrant& entrant, const std::optional<std::string>& code) {
  const Ledger& ledger = state_->ledger;
  if (has_entered(entrant.player)) {
    return Error{ErrorCode::already_entered, "you are already in this raffle"};
  }
  if (ledger.phase != Phase::open) {
    return Error{ErrorCode::entries_closed, "entries for this raffle have closed"};
  }
  if (ledger.terms.entrants.size() == kMaxEntrants) {
    return Error{ErrorCode::entries_closed,
                 "this raffle is full, with " + std::to_string(kMaxEntrants) + " entrants"};
  }
  std::string issued;
  if (!ledger.codes.empty()) {
    issued = tidy_code(code.value_or(""));
    const auto used = ledger.code_used.find(issued);
    if (issued.empty()) return Error{ErrorCode::bad_code, "this raffle needs an entry code"};
    if (used == ledger.code_used.end()) {
      return Error{ErrorCode::bad_code, "that is not one of this raffle's entry codes"};
    }
    if (used->second) return Error{ErrorCode::bad_code, "that entry code has been used"};
  }
  state_->record(Entered{entrant, issued});
  return {};
}

void Raffle::amend(const Entrant& entrant) {
  if (phase() == Phase::open && has_entered(entrant.player)) state_->record(Amended{entrant});
}

void Raffle::withdraw(protocol::PlayerId player) {
  if (phase() == Phase::open && has_entered(player)) state_->record(Withdrawn{player});
}

Raffle::Refusal Raffle::close() {
  if (phase() != Phase::open) return {};
  const std::size_t entrants = state_->ledger.terms.entrants.size();
  if (entrants == 0) return Error{ErrorCode::not_allowed, "nobody has entered this raffle yet"};
  state_->record(Closed{sim::kPhysicsVersion, design_board(zone(), entrants)});
  return {};
}

Raffle::Refusal Raffle::start(const protocol::StartRaffle& command, sim::BallId first_ball) {
  if (phase() > Phase::closed) throw std::logic_error("the raffle has been started");
  if (auto refusal = close()) return refusal;
  const Started started{command.countdown_seconds * sim::kTicksPerSecond, first_ball};
  state_->record(started);
  state_->line_up(started);
  return {};
}

void Raffle::advance() {
  if (!state_->fall) return;
  std::vector<std::uint32_t> landed = state_->step();
  if (!landed.empty() || state_->tick % sim::kTicksPerSecond == 0) {
    state_->record(Advanced{state_->tick, std::move(landed)});
  }
  if (state_->fall && state_->tick % kTicksBetweenSavedFalls == 0) {
    state_->new_fall = state_->fall->save();
  }
}

Raffle::Refusal Raffle::redraw(const protocol::Redraw& command, std::string_view time) {
  const Ledger& ledger = state_->ledger;
  if (ledger.phase != Phase::finished) {
    return Error{ErrorCode::not_allowed, "a winner can be redrawn once the raffle has finished"};
  }
  const std::size_t places = std::min(ledger.terms.prizes.size(), ledger.order.size());
  if (command.place < 1 || command.place > places) {
    return Error{ErrorCode::bad_request, "place: must be from 1 to " + std::to_string(places),
                 "place"};
  }
  if (places + ledger.redraws.size() == ledger.order.size()) {
    return Error{ErrorCode::not_allowed, "every entrant has already been drawn"};
  }
  state_->record(Redrawn{command.place, std::string(time)});
  return {};
}

void Raffle::end() {
  if (phase() < Phase::finished) state_->record(Abandoned{});
}

std::uint64_t Raffle::id() const {
  return state_->ledger.terms.id;
}
Phase Raffle::phase() const {
  return state_->ledger.phase;
}
const std::string& Raffle::zone() const {
  return state_->ledger.zone;
}

bool Raffle::has_entered(protocol::PlayerId player) const {
  return state_->ledger.players.contains(player);
}

const sim::ZoneSpec* Raffle::board() const {
  const std::optional<Fall>& fall = state_->fall;
  return fall ? &fall->board() : nullptr;
}

protocol::FramePtr Raffle::capture() {
  return state_->running_fall().capture();
}
std::size_t Raffle::ball_count() const {
  return state_->running_fall().ball_count();
}

std::span<const std::uint64_t> Raffle::slot_counts() const {
  return state_->running_fall().slot_counts();
}

std::shared_ptr<const std::string> Raffle::message() {
  if (std::exchange(state_->message_stale, false)) {
    std::string text = raffle_message(state_->ledger);
    if (!state_->message || *state_->message != text) {
      state_->message = std::make_shared<const std::string>(std::move(text));
    }
  }
  return state_->message;
}

std::string Raffle::opening_ack_fields() const {
  return write_opening_ack_fields(state_->ledger);
}

std::optional<Changes> Raffle::take_changes() {
  if (state_->new_facts.empty()) return {};
  Changes changes{.raffle = id(),
                  .first_index = state_->facts_taken,
                  .facts = std::exchange(state_->new_facts, {}),
                  .summary = raffle_summary(state_->ledger),
                  .fall = std::exchange(state_->new_fall, std::nullopt)};
  state_->facts_taken += changes.facts.size();
  return changes;
}

}  // namespace ballworld::server::raffle
