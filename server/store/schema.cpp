#include "server/store/schema.hpp"

#include <sodium.h>

#include <array>
#include <string_view>

#include "server/hex.hpp"

namespace ballworld::server::store {
namespace {

/// What each format adds to the one before.
constexpr std::array<std::string_view, kFormat> kFormatSteps{R"(
CREATE TABLE identity (world TEXT, secret TEXT, host_token TEXT, host_link TEXT, scene_option TEXT);
CREATE TABLE world (tick INT, shown_until INT, clock INT, seq INT, round INT, raffle INT,
  raffle_ended INT, next_ball INT, player_ceiling INT, first_receipt INT, paused INT, speed REAL,
  locked INT, join_cutoff INT, relay_cutoff INT, drops_per_player INT, drop_count INT);
CREATE TABLE rounds (round INTEGER PRIMARY KEY, after_seq INT, started_ms INT, scene_name TEXT,
  scene TEXT);
CREATE TABLE players (id INTEGER PRIMARY KEY, name TEXT, color INT, revision INT, handle TEXT,
  joined INT, entered INT, renamed INT, kicked INT, host INT);
CREATE UNIQUE INDEX players_by_handle ON players (handle) WHERE handle IS NOT NULL;
CREATE INDEX players_by_raffle ON players (entered) WHERE entered > 0;
CREATE TABLE scores (round INT, player INT, score INT, drops INT, landed INT,
  PRIMARY KEY (round, player)) WITHOUT ROWID;
CREATE INDEX scores_by_rank ON scores (round, score DESC, player);
CREATE INDEX scores_in_play ON scores (player) WHERE drops > landed;
CREATE TABLE results (seq INTEGER PRIMARY KEY, tick INT, round INT, time_ms INT, zone TEXT,
  ball INT, player INT, name TEXT, slot INT, label TEXT, points INT, score INT);
CREATE TABLE receipts (number INTEGER PRIMARY KEY, key INT, fingerprint INT, clock INT, tick INT,
  first_ball INT, balls INT, fields TEXT);
CREATE TABLE checkpoint (seq INT, physics_version INT, digest TEXT, uncounted BLOB, balls BLOB,
  solver BLOB);
CREATE TABLE journal (number INTEGER PRIMARY KEY, tick INT, change INT, first_ball INT, zone INT,
  count INT, owner INT, color INT, x, y, vx, vy, radius, removed BLOB);
CREATE TABLE raffles (id INTEGER PRIMARY KEY, summary TEXT);
CREATE TABLE raffle_facts (raffle INT, number INT, fact TEXT, PRIMARY KEY (raffle, number));
)",
                                                             R"(
CREATE TABLE fall (raffle INT, physics_version INT, balls BLOB, solver BLOB);
)"};

}  // namespace

std::string upgrade_from(int format) {
  std::string sql;
  for (const std::string_view step : std::span(kFormatSteps).subspan(format)) sql += step;
  return sql + "PRAGMA user_version = " + std::to_string(kFormat) + ";";
}

std::string digest_of(const CheckpointRow& checkpoint) {
  std::array<unsigned char, crypto_generichash_BYTES_MIN> digest{};
  crypto_generichash_state state;
  crypto_generichash_init(&state, nullptr, 0, digest.size());
  for (const std::string* part : {&checkpoint.world.balls, &checkpoint.world.solver}) {
    crypto_generichash_update(&state, reinterpret_cast<const unsigned char*>(part->data()),
                              part->size());
  }
  crypto_generichash_final(&state, digest.data(), digest.size());
  return to_hex(digest);
}

}  // namespace ballworld::server::store
