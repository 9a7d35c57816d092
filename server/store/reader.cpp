#include "server/store/reader.hpp"

#include "server/store/connection.hpp"

namespace ballworld::server::store {
namespace {

std::vector<Standing> read_standings(Connection& connection, std::uint64_t round, std::size_t limit,
                                     bool everyone) {
  std::vector<Standing> found;
  const auto read = [&](SQLite::Statement& row) {
    Standing& each = found.emplace_back();
    read_columns(row, each.id, each.name, each.color, each.kicked, each.score, each.drops);
  };
  connection.each(
      "SELECT id, name, color, kicked, score, drops "
      "FROM scores INDEXED BY scores_by_rank CROSS JOIN players ON id = player "
      "WHERE round = ? AND (? OR (landed > 0 AND NOT kicked AND NOT host)) "
      "ORDER BY score DESC, player LIMIT ?",
      read, round, everyone, limit);
  return found;
}

}  // namespace

Reader::Reader(const std::filesystem::path& database)
    : connection_(std::make_unique<Connection>(SQLite::Database(
          database.string(), SQLite::OPEN_READONLY | SQLite::OPEN_NOMUTEX, kBusyTimeoutMs))) {
  // The first read opens the log. Done now, no read needs a descriptor when none is left.
  connection_->run("SELECT count(*) FROM world");
}

Reader::~Reader() = default;

Identity Reader::identity() {
  return connection_->one<Identity>("SELECT * FROM identity").value();
}

WorldRow Reader::world() {
  return connection_->one<WorldRow>("SELECT * FROM world").value();
}

std::optional<PlayerRow> Reader::player(PlayerId id) {
  return connection_->one<PlayerRow>("SELECT * FROM players WHERE id = ?", id);
}

std::optional<PlayerRow> Reader::player_by_handle(const std::string& handle) {
  return connection_->one<PlayerRow>("SELECT * FROM players WHERE handle = ?", handle);
}

ScoreRow Reader::score(std::uint64_t round, PlayerId player) {
  return connection_
      ->one<ScoreRow>("SELECT * FROM scores WHERE round = ? AND player = ?", round, player)
      .value_or(ScoreRow{.round = round, .player = player});
}

std::vector<PlayerRow> Reader::entrants(std::uint64_t raffle, std::size_t limit) {
  return connection_->all<PlayerRow>(
      "SELECT * FROM players WHERE entered = ? AND entered > 0 ORDER BY id DESC LIMIT ?", raffle,
      limit);
}

std::vector<PlayerId> Reader::players_with_drops_in_play() {
  return connection_->all<PlayerId>(
      "SELECT player FROM scores INDEXED BY scores_in_play WHERE drops > landed");
}

std::vector<Standing> Reader::leaders(std::uint64_t round, std::size_t limit) {
  return read_standings(*connection_, round, limit, false);
}

std::vector<Standing> Reader::standings(std::uint64_t round, std::size_t limit) {
  return read_standings(*connection_, round, limit, true);
}

std::vector<ResultRow> Reader::results(const ResultRange& range) {
  return connection_->all<ResultRow>(
      "SELECT * FROM results WHERE seq > ?1 AND seq <= ?2 AND (?3 IS NULL OR player = ?3) "
      "ORDER BY seq LIMIT ?4",
      range.after, range.until, range.player, range.limit);
}

std::vector<RoundSpan> Reader::rounds(std::uint64_t newest, std::size_t limit) {
  std::vector<RoundSpan> found;
  const auto read = [&](SQLite::Statement& row) {
    RoundSpan& each = found.emplace_back();
    read_columns(row, each.round, each.scene_name, each.started_ms, each.ended_ms, each.after_seq,
                 each.last_seq);
  };
  connection_->each(
      "SELECT this.round, this.scene_name, this.started_ms, later.started_ms, this.after_seq, "
      "coalesce(later.after_seq, (SELECT seq FROM world)) "
      "FROM rounds this LEFT JOIN rounds later ON later.round = this.round + 1 "
      "WHERE this.round <= ? ORDER BY this.round DESC LIMIT ?",
      read, newest, limit);
  return found;
}

std::vector<std::string> Reader::raffle_summaries(std::size_t limit) {
  return connection_->all<std::string>("SELECT summary FROM raffles ORDER BY id DESC LIMIT ?",
                                       limit);
}

std::vector<std::string> Reader::raffle_facts(std::uint64_t raffle) {
  return connection_->all<std::string>(kFactsSql, raffle);
}

}  // namespace ballworld::server::store
