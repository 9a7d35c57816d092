#include "server/game/raffle/ledger.hpp"

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>
#include <stdexcept>
#include <utility>

#include "server/game/raffle/signature.hpp"

namespace ballworld::server::raffle {

// The members' names are the stored keys.
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Entrant, player, name, color)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Opened, id, zone, time, seed, signing_key, prizes, codes, names)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Entered, entrant, code)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Amended, entrant)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Withdrawn, player)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Closed, physics, board)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Started, countdown_ticks, first_ball)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Advanced, tick, landed)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Redrawn, place, time)
inline void to_json(nlohmann::json& /*out*/, const Abandoned& /*fact*/) {}
inline void from_json(const nlohmann::json& /*in*/, Abandoned& /*fact*/) {}

namespace {

constexpr std::array<std::string_view, std::variant_size_v<Fact>> kFactKinds = {
    "opened",  "entered",  "amended", "withdrawn", "closed",
    "started", "advanced", "redrawn", "abandoned"};

template <std::size_t Kind = 0>
Fact read_fact(const nlohmann::json& fields) {
  if constexpr (Kind == kFactKinds.size()) {
    throw std::invalid_argument("a raffle has a fact of unknown kind");
  } else {
    if (fields.at("kind").get_ref<const std::string&>() != kFactKinds[Kind]) {
      return read_fact<Kind + 1>(fields);
    }
    return fields.get<std::variant_alternative_t<Kind, Fact>>();
  }
}

void take(Ledger& ledger, const Opened& fact) {
  ledger.terms.id = fact.id;
  ledger.terms.seed_hash = seed_hash(fact.seed);
  ledger.terms.public_key = public_key(fact.signing_key);
  ledger.terms.prizes = fact.prizes;
  ledger.zone = fact.zone;
  ledger.opened = fact.time;
  ledger.seed = fact.seed;
  ledger.signing_key = fact.signing_key;
  ledger.listed = !fact.names.empty();
  ledger.codes = fact.codes;
  for (const std::string& code : fact.codes) ledger.code_used[code] = false;
  for (const std::string& name : fact.names) ledger.terms.entrants.push_back({.name = name});
}

void take(Ledger& ledger, const Entered& fact) {
  ledger.players[fact.entrant.player] = ledger.terms.entrants.size();
  ledger.terms.entrants.push_back(fact.entrant);
  if (!fact.code.empty()) ledger.code_used[fact.code] = true;
}

void take(Ledger& ledger, const Amended& fact) {
  ledger.terms.entrants.at(ledger.players.at(fact.entrant.player)) = fact.entrant;
}

void take(Ledger& ledger, const Withdrawn& fact) {
  std::erase_if(ledger.terms.entrants, [&](const Entrant& e) { return e.player == fact.player; });
  const std::size_t gap = ledger.players.at(fact.player);
  ledger.players.erase(fact.player);
  for (auto& [player, index] : ledger.players) index -= index > gap ? 1 : 0;
}

void take(Ledger& ledger, const Closed& fact) {
  ledger.phase = Phase::closed;
  ledger.terms.physics = fact.physics;
  ledger.terms.board = fact.board;
  ledger.closing_hash = closing_hash(ledger.terms);
  ledger.dealt = deal(ledger.seed, ledger.closing_hash, ledger.terms.entrants.size());
}

void take(Ledger& ledger, const Started& fact) {
  ledger.phase = fact.countdown_ticks > 0 ? Phase::countdown : Phase::falling;
  ledger.start = fact;
}

void take(Ledger& ledger, const Advanced& fact) {
  const std::size_t balls = ledger.dealt.entrant.size();
  if (!ledger.start || std::ranges::any_of(fact.landed, [&](auto ball) { return ball >= balls; })) {
    throw std::invalid_argument("a raffle has a landing of no ball");
  }
  ledger.tick = fact.tick;
  ledger.order.append_range(fact.landed);
  if (ledger.tick >= ledger.start->countdown_ticks) ledger.phase = Phase::falling;
  if (ledger.order.size() == balls) ledger.phase = Phase::finished;
}

void take(Ledger& ledger, const Redrawn& fact) {
  ledger.redraws.push_back(fact);
}

void take(Ledger& ledger, const Abandoned& /*fact*/) {
  ledger.phase = Phase::abandoned;
}

}  // namespace

std::string write_fact(const Fact& fact) {
  nlohmann::json fields = std::visit([](const auto& held) { return nlohmann::json(held); }, fact);
  fields["kind"] = kFactKinds[fact.index()];
  return fields.dump();
}

Ledger Ledger::read(std::span<const std::string> facts) {
  Ledger ledger;
  try {
    for (const std::string& text : facts) ledger.apply(read_fact(nlohmann::json::parse(text)));
  } catch (const nlohmann::json::exception&) {
    // The parser's own message quotes the text, which may hold the seed.
    throw std::invalid_argument("a raffle has a damaged fact");
  }
  if (ledger.seed.empty()) throw std::invalid_argument("a raffle has no opening");
  return ledger;
}

void Ledger::apply(const Fact& fact) {
  std::visit([this](const auto& held) { take(*this, held); }, fact);
}

}  // namespace ballworld::server::raffle
