#pragma once

#include <string>
#include <tuple>

#include "server/store/rows.hpp"

// The tables, and the fields of each row in the order of their columns.
namespace ballworld::server::store {

inline constexpr int kFormat = 2;
inline constexpr int kApplicationId = 0x42414C4C;  // "BALL"

inline constexpr const char* kFactsSql =
    "SELECT fact FROM raffle_facts WHERE raffle = ? ORDER BY number";

/// The SQL that brings a database from `format` up to `kFormat`. An empty one has format 0.
std::string upgrade_from(int format);

/// Tells a damaged checkpoint from a whole one, which SQLite cannot.
std::string digest_of(const CheckpointRow& checkpoint);

template <typename Row>
struct Table;

template <>
struct Table<Identity> {
  static constexpr const char* kName = "identity";
  static auto fields(auto& row) {
    return std::tie(row.world, row.secret, row.host_token, row.host_link, row.scene_option);
  }
};

template <>
struct Table<WorldRow> {
  static constexpr const char* kName = "world";
  static auto fields(auto& row) {
    auto& set = row.settings;
    return std::tie(row.tick, row.shown_until, row.clock, row.seq, row.round, row.raffle,
                    row.raffle_ended, row.next_ball, row.player_ceiling, row.first_receipt,
                    set.paused, set.speed, set.locked, set.join_cutoff, set.relay_cutoff,
                    set.drops_per_player, set.drop_count);
  }
};

template <>
struct Table<RoundRow> {
  static constexpr const char* kName = "rounds";
  static auto fields(auto& row) {
    return std::tie(row.round, row.after_seq, row.started_ms, row.scene_name, row.scene);
  }
};

template <>
struct Table<PlayerRow> {
  static constexpr const char* kName = "players";
  static auto fields(auto& row) {
    return std::tie(row.id, row.name, row.color, row.revision, row.handle, row.joined, row.entered,
                    row.renamed, row.kicked, row.host);
  }
};

template <>
struct Table<ScoreRow> {
  static constexpr const char* kName = "scores";
  static auto fields(auto& row) {
    return std::tie(row.round, row.player, row.score, row.drops, row.landed);
  }
};

template <>
struct Table<ResultRow> {
  static constexpr const char* kName = "results";
  static auto fields(auto& row) {
    return std::tie(row.seq, row.tick, row.round, row.time_ms, row.zone, row.ball, row.player,
                    row.name, row.slot, row.label, row.points, row.score);
  }
};

template <>
struct Table<ReceiptRow> {
  static constexpr const char* kName = "receipts";
  static auto fields(auto& row) {
    return std::tie(row.number, row.key, row.fingerprint, row.clock, row.ack.tick,
                    row.ack.first_ball, row.ack.balls, row.ack.fields);
  }
};

template <>
struct Table<JournalRow> {
  static constexpr const char* kName = "journal";
  static auto fields(auto& row) {
    auto& ball = row.request;
    return std::tie(row.number, row.tick, row.change, row.first_ball, ball.zone, ball.count,
                    ball.owner, ball.color, ball.x, ball.y, ball.vx, ball.vy, ball.radius,
                    row.removed);
  }
};

template <>
struct Table<RaffleRow> {
  static constexpr const char* kName = "raffles";
  static auto fields(auto& row) { return std::tie(row.id, row.summary); }
};

template <>
struct Table<FactRow> {
  static constexpr const char* kName = "raffle_facts";
  static auto fields(auto& row) { return std::tie(row.raffle, row.number, row.fact); }
};

}  // namespace ballworld::server::store
