#include "server/game/raffle/views.hpp"

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>
#include <unordered_map>
#include <utility>

#include "protocol/text.hpp"
#include "server/game/raffle/signature.hpp"

namespace ballworld::server::raffle {
namespace {

using View = nlohmann::ordered_json;

constexpr std::size_t kShownEntrants = 40;
constexpr std::size_t kMaxNamedBalls = 100;
constexpr std::size_t kShownRepeats = 20;

std::string_view name_of(Phase phase) {
  constexpr std::array<std::string_view, 6> kNames = {"open",    "closed",   "countdown",
                                                      "falling", "finished", "abandoned"};
  return kNames.at(std::to_underlying(phase));
}

std::string_view entry_of(const Ledger& ledger) {
  if (ledger.listed) return "list";
  return ledger.codes.empty() ? "open" : "codes";
}

const Entrant& owner_of(const Ledger& ledger, std::uint32_t ball) {
  return ledger.terms.entrants.at(ledger.dealt.entrant.at(ball));
}

/// Messages number balls as snapshots do; a record numbers them from 0.
View winners_view(const Ledger& ledger, sim::BallId first_ball) {
  View winners = View::array();
  for (const auto& held : award(ledger.terms.prizes.size(), ledger.order, ledger.redraws)) {
    View replaced = View::array();
    for (const std::uint32_t ball : std::span(held).first(held.size() - 1)) {
      replaced.push_back(owner_of(ledger, ball).name);
    }
    const Entrant& winner = owner_of(ledger, held.back());
    winners.push_back({{"place", winners.size() + 1},
                       {"prize", ledger.terms.prizes[winners.size()]},
                       {"name", winner.name},
                       {"player", winner.player},
                       {"ball", first_ball + held.back()},
                       {"replaced", std::move(replaced)}});
  }
  return winners;
}

View live_winners_view(const Ledger& ledger) {
  return winners_view(ledger, ledger.start ? ledger.start->first_ball : 0);
}

void add_commitments(View& view, const Ledger& ledger) {
  view["seed_hash"] = ledger.terms.seed_hash;
  if (!ledger.closing_hash.empty()) view["closing_hash"] = ledger.closing_hash;
  if (ledger.phase >= Phase::finished) view["seed"] = ledger.seed;
}

void add_fall(View& view, const Ledger& ledger, const Started& start) {
  if (ledger.phase == Phase::countdown) {
    const std::uint32_t ticks_left = start.countdown_ticks - ledger.tick;
    view["countdown"] = (ticks_left + sim::kTicksPerSecond - 1) / sim::kTicksPerSecond;
  }
  if (ledger.phase > Phase::falling || ledger.terms.entrants.size() > kMaxNamedBalls) return;
  view["first_ball"] = start.first_ball;
  for (const std::uint32_t entrant : ledger.dealt.entrant) {
    view["ball_names"].push_back(ledger.terms.entrants[entrant].name);
  }
}

}  // namespace

std::string raffle_message(const Ledger& ledger) {
  const std::span<const Entrant> entrants = ledger.terms.entrants;
  View latest = View::array();
  for (const Entrant& entrant : entrants.last(std::min(entrants.size(), kShownEntrants))) {
    latest.push_back(entrant.name);
  }
  View view = {{"id", ledger.terms.id},         {"phase", name_of(ledger.phase)},
               {"zone", ledger.zone},           {"prizes", ledger.terms.prizes},
               {"entry", entry_of(ledger)},     {"entrant_count", entrants.size()},
               {"entrants", std::move(latest)}, {"winners", live_winners_view(ledger)}};
  add_commitments(view, ledger);
  if (ledger.start) add_fall(view, ledger, *ledger.start);
  return View{{"type", "raffle"}, {"raffle", std::move(view)}}.dump();
}

std::string raffle_summary(const Ledger& ledger) {
  return View{{"id", ledger.terms.id},
              {"opened", ledger.opened},
              {"phase", name_of(ledger.phase)},
              {"entrant_count", ledger.terms.entrants.size()},
              {"winners", live_winners_view(ledger)}}
      .dump();
}

std::string write_record(const Ledger& ledger) {
  View record = {{"ballworld_raffle", kRecordFormat}, {"id", ledger.terms.id},
                 {"opened", ledger.opened},           {"phase", name_of(ledger.phase)},
                 {"entry", entry_of(ledger)},         {"prizes", ledger.terms.prizes}};
  add_commitments(record, ledger);
  record["public_key"] = ledger.terms.public_key;
  if (ledger.phase == Phase::finished) {
    record["signature"] =
        sign(outcome(ledger.closing_hash, ledger.order, ledger.redraws), ledger.signing_key);
  }
  record["winners"] = winners_view(ledger, 0);
  record["redraws"] = View::array();
  for (const Redrawn& redraw : ledger.redraws) {
    record["redraws"].push_back({{"place", redraw.place}, {"time", redraw.time}});
  }
  View entrants = View::array();
  for (const Entrant& entrant : ledger.terms.entrants) {
    entrants.push_back({{"name", entrant.name}, {"player", entrant.player}});
  }
  record["entrants"] = std::move(entrants);
  if (record.contains("closing_hash")) {
    if (record.contains("seed")) record["deal"] = ledger.dealt.entrant;
    record["order"] = ledger.order;
    record["physics"] = ledger.terms.physics;
    record["board"] = ledger.terms.board;
  }
  return record.dump(1) + "\n";
}

std::string write_opening_ack_fields(const Ledger& ledger) {
  std::string fields = R"(,"raffle":)" + std::to_string(ledger.terms.id);
  if (!ledger.codes.empty()) fields += R"(,"codes":)" + View(ledger.codes).dump();
  std::unordered_map<std::string, int> times_listed;
  View repeated = View::array();
  for (const Entrant& entrant : ledger.terms.entrants) {
    if (++times_listed[protocol::fold_name(entrant.name)] == 2) repeated.push_back(entrant.name);
    if (repeated.size() == kShownRepeats) break;
  }
  if (!repeated.empty()) fields += R"(,"repeated":)" + repeated.dump();
  return fields;
}

std::string record_file(std::span<const std::string> facts) {
  return write_record(Ledger::read(facts));
}

std::string code_list(std::span<const std::string> facts) {
  const Ledger ledger = Ledger::read(facts);
  View codes = View::array();
  for (const std::string& code : ledger.codes) {
    codes.push_back({{"code", code}, {"used", ledger.code_used.at(code)}});
  }
  return View{{"codes", std::move(codes)}}.dump();
}

}  // namespace ballworld::server::raffle
