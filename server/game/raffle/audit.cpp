#include "server/game/raffle/audit.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <stdexcept>

#include "server/game/raffle/fall.hpp"
#include "server/game/raffle/signature.hpp"
#include "server/game/raffle/views.hpp"

namespace ballworld::server::raffle {
namespace {

using Record = nlohmann::json;
using Verdict = Finding::Verdict;

constexpr int kMaxRecordDepth = 8;

/// Checks each claim of a record against a ledger that it rebuilds from the earlier ones.
class Auditor {
 public:
  explicit Auditor(Record record) : record_(std::move(record)) {}

  Audit run(const std::optional<std::string>& expected_hash) && {
    if (check_seed() && check_closing(expected_hash) && check_deal() && check_finished() &&
        check_fall() && check_winners() && check_signature()) {
      list_winners();
    }
    return std::move(audit_);
  }

 private:
  bool note(Verdict verdict, std::string text) {
    audit_.findings.push_back({verdict, std::move(text)});
    return verdict != Verdict::failed;
  }

  bool require(bool holds, std::string if_so, std::string if_not) {
    return holds ? note(Verdict::passed, std::move(if_so))
                 : note(Verdict::failed, std::move(if_not));
  }

  bool check_seed() {
    if (!record_.contains("seed")) {
      return note(Verdict::failed, "the record has no seed: download it once the raffle is over");
    }
    record_.at("seed").get_to(ledger_.seed);
    record_.at("seed_hash").get_to(ledger_.terms.seed_hash);
    return require(seed_hash(ledger_.seed) == ledger_.terms.seed_hash,
                   "the seed has the hash published at opening, " + seed_hash(ledger_.seed),
                   "the seed does not have the hash published at opening");
  }

  bool check_closing(const std::optional<std::string>& expected_hash) {
    if (!record_.contains("closing_hash")) {
      return note(Verdict::failed, "the raffle was abandoned before entries closed");
    }
    Terms& terms = ledger_.terms;
    record_.at("id").get_to(terms.id);
    record_.at("public_key").get_to(terms.public_key);
    record_.at("prizes").get_to(terms.prizes);
    for (const Record& entrant : record_.at("entrants").get_ref<const Record::array_t&>()) {
      terms.entrants.push_back({entrant.at("player"), entrant.at("name")});
    }
    ledger_.apply(Closed{record_.at("physics"), record_.at("board")});
    if (!require(record_.at("closing_hash") == ledger_.closing_hash,
                 "the " + std::to_string(terms.entrants.size()) +
                     " entrants, the prizes and the board have the closing hash, " +
                     ledger_.closing_hash,
                 "the entrants, the prizes or the board do not have the closing hash")) {
      return false;
    }
    if (!expected_hash) {
      return note(Verdict::skipped,
                  "to rule out a rewritten record, give the hash that was shown "
                  "at closing with --expect");
    }
    return require(ledger_.closing_hash.starts_with(*expected_hash),
                   "the closing hash is the expected one",
                   "the closing hash is not the expected one");
  }

  bool check_finished() {
    return record_.at("phase") == "finished" ||
           note(Verdict::failed, "the raffle was abandoned, so it has no winners");
  }

  bool check_deal() {
    return require(record_.at("deal") == Record(ledger_.dealt.entrant),
                   "the shuffle deals each entrant the recorded ball",
                   "the shuffle deals the entrants other balls");
  }

  bool check_fall() {
    record_.at("order").get_to(ledger_.order);
    std::vector<std::uint32_t> landed = ledger_.order;
    std::vector<std::uint32_t> balls = ledger_.dealt.entrant;
    std::ranges::sort(landed);
    std::ranges::sort(balls);
    if (landed != balls) return note(Verdict::failed, "the order does not have each ball once");
    if (ledger_.terms.physics != sim::kPhysicsVersion) {
      return note(Verdict::skipped, "the fall was not checked: the record has physics version " +
                                        std::to_string(ledger_.terms.physics) +
                                        ", and this program has version " +
                                        std::to_string(sim::kPhysicsVersion));
    }
    std::vector<std::uint32_t> order;
    for (Fall fall(ledger_.terms.board, ledger_.dealt); !fall.over();) {
      order.append_range(fall.step());
    }
    return require(order == ledger_.order, "simulated again, the balls land in the recorded order",
                   "simulated again, the balls land in another order");
  }

  bool check_winners() {
    for (const Record& redraw : record_.at("redraws").get_ref<const Record::array_t&>()) {
      ledger_.apply(Redrawn{redraw.at("place"), redraw.at("time")});
    }
    return require(record_.at("winners") == Record::parse(write_record(ledger_)).at("winners"),
                   "the winners follow from the order; redraws by the host: " +
                       std::to_string(ledger_.redraws.size()),
                   "the winners do not follow from the order and the redraws");
  }

  bool check_signature() {
    return require(is_signed(outcome(ledger_.closing_hash, ledger_.order, ledger_.redraws),
                             record_.at("signature").get<std::string>(), ledger_.terms.public_key),
                   "the server signed this order and these redraws",
                   "the server did not sign this order and these redraws");
  }

  // Texts are printed as JSON, so that none can pass for a finding or steer a terminal.
  void list_winners() {
    for (const Record& winner : record_.at("winners")) {
      std::string line = winner.at("place").dump() + ". " + winner.at("name").dump() + " wins " +
                         winner.at("prize").dump();
      std::string_view joint = ", redrawn in place of ";
      for (const Record& absent : winner.at("replaced")) {
        line.append(std::exchange(joint, " and ")).append(absent.dump());
      }
      audit_.winners.push_back(std::move(line));
    }
  }

  Record record_;
  Ledger ledger_;
  Audit audit_;
};

protocol::Error no_record(const std::string& why) {
  return {protocol::ErrorCode::bad_request, "not a raffle record: " + why};
}

}  // namespace

protocol::Result<Audit> audit_record(std::string_view text,
                                     const std::optional<std::string>& expected_hash) {
  const auto limit_depth = [](int depth, Record::parse_event_t /*event*/, Record& /*value*/) {
    if (depth > kMaxRecordDepth) throw std::invalid_argument("it is nested too deeply");
    return true;
  };
  try {
    Record record = Record::parse(text, limit_depth);
    if (!record.contains("ballworld_raffle"))
      return std::unexpected(no_record("it has no `ballworld_raffle` key"));
    if (record["ballworld_raffle"] != kRecordFormat) {
      return std::unexpected(
          no_record("its format is newer than this program, which reads format " +
                    std::to_string(kRecordFormat)));
    }
    if (record.at("entrants").size() > kMaxEntrants)
      return std::unexpected(no_record("it has too many entrants"));
    return Auditor(std::move(record)).run(expected_hash);
  } catch (const Record::exception& error) {
    const std::string_view why = error.what();
    return std::unexpected(no_record(std::string(why.substr(why.find("] ") + 2))));
  } catch (const std::invalid_argument& error) {
    return std::unexpected(no_record(error.what()));
  }
}

}  // namespace ballworld::server::raffle
