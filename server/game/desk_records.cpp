#include <fmt/format.h>

#include <algorithm>

#include "server/game/desk.hpp"
#include "server/game/messages.hpp"
#include "server/game/raffle/raffle.hpp"
#include "server/game/refusals.hpp"
#include "server/game/results_csv.hpp"

namespace ballworld::server::game {
namespace {

constexpr std::uint64_t kEventsPerPage = 500;
/// A page of one player's events searches no further than this.
constexpr std::uint64_t kEventsSearchedPerPage = 20'000;
constexpr std::uint64_t kDefaultResultsPerPage = 1'000;
constexpr std::uint64_t kMaxResultsPerPage = 10'000;
constexpr std::uint64_t kCsvRowsPerPiece = 2'000;
constexpr std::size_t kMaxListedRounds = 200;
constexpr std::size_t kLeadersPerRound = 10;

}  // namespace

Desk::Answered Desk::events(const Query& query) {
  const std::uint64_t after = number(query, "after").value_or(0);
  const std::uint64_t until =
      std::min(number(query, "until").value_or(INT64_MAX), reader_.world().seq);
  const std::uint64_t searched = std::min(until, after + kEventsSearchedPerPage);
  const auto found = reader_.results({after, searched, kEventsPerPage, number(query, "player")});
  Answer page{R"({"type":"events","events":)" + json_list(found, landed_json) + '}'};
  const std::uint64_t reached = found.size() == kEventsPerPage ? found.back().seq : searched;
  if (reached < until) page.next = reached;
  return page;
}

store::ResultRange Desk::range_of(const Query& query, std::uint64_t limit, const View& view) {
  store::ResultRange range{number(query, "after").value_or(0), view.seq, limit};
  if (const auto round = number(query, "round")) {
    const auto spans = reader_.rounds(*round, 1);
    if (spans.empty() || spans[0].round != *round) {
      throw Error{ErrorCode::not_found, "round: there is no such round", "round"};
    }
    range.after = std::max(range.after, spans[0].after_seq);
    range.until = std::min(range.until, spans[0].last_seq);
  }
  return range;
}

Desk::Answered Desk::results(const Query& query, const View& view) {
  const std::uint64_t limit = number(query, "limit").value_or(kDefaultResultsPerPage);
  if (limit == 0)
    return std::unexpected(Error{ErrorCode::bad_request, "limit: must be at least 1", "limit"});
  const auto range = range_of(query, std::min(limit, kMaxResultsPerPage), view);
  const auto found = reader_.results(range);
  const std::uint64_t next = found.empty() ? range.after : found.back().seq;
  return Answer{fmt::format(R"({{"results":{},"next":{},"more":{}}})",
                            json_list(found, landed_json), next, next < range.until)};
}

Desk::Answered Desk::results_csv(const Query& query, const View& view) {
  const auto found = reader_.results(range_of(query, kCsvRowsPerPiece, view));
  Answer piece;
  if (!query.parameters.contains("continued")) piece.body = kCsvHeader;
  for (const store::ResultRow& result : found) piece.body += csv_row(result);
  if (found.size() == kCsvRowsPerPiece) piece.next = found.back().seq;
  return piece;
}

Desk::Answered Desk::rounds(const View& view) {
  const auto write = [&](const store::RoundSpan& span) {
    return fmt::format(
        R"({{"round":{},"scene":{},"started":"{}","ended":{},"results":{},"leaderboard":{}}})",
        span.round, json_string(span.scene_name), iso_time(span.started_ms),
        span.ended_ms ? json_string(iso_time(*span.ended_ms)) : "null",
        span.last_seq - span.after_seq,
        leaderboard_json(reader_.leaders(span.round, kLeadersPerRound)));
  };
  return Answer{R"({"rounds":)" + json_list(reader_.rounds(view.round, kMaxListedRounds), write) +
                '}'};
}

Desk::Answered Desk::raffle(const Query& query) {
  const auto facts = reader_.raffle_facts(number(query, "id").value_or(0));
  if (facts.empty()) return std::unexpected(no_raffle());
  return Answer{query.kind == QueryKind::raffle_codes ? raffle::code_list(facts)
                                                      : raffle::record_file(facts)};
}

}  // namespace ballworld::server::game
