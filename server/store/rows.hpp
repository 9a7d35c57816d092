#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "ballworld/sim/world.hpp"

// What the store holds, as plain data. schema.cpp has the table behind each row.
namespace ballworld::server::store {

using PlayerId = sim::OwnerId;

/// Set when the folder is made, or as a server starts.
struct Identity {
  std::string world;
  std::string secret;  // in hex; it signs tokens
  std::string host_token;
  std::string host_link;
  std::string scene_option;  // the latest `--scene`, as a scene file with its defaults filled in
};

/// What the host has set.
struct Settings {
  bool paused = false;
  double speed = 1;
  bool locked = false;
  PlayerId join_cutoff = 0;   // ids from here up may not play; 0 while joining is open
  PlayerId relay_cutoff = 0;  // relay tokens with lower ids are revoked
  std::uint32_t drops_per_player = 0;
  std::uint32_t drop_count = 100;

  bool operator==(const Settings&) const = default;
};

/// Where the world stands. Each commit rewrites it.
struct WorldRow {
  std::uint64_t tick = 0;
  std::uint64_t shown_until = 0;  // viewers may have seen drops fall up to this tick
  std::uint64_t clock = 0;        // turns of the tick loop, paused ones included
  std::uint64_t seq = 0;
  std::uint64_t round = 0;
  std::uint64_t raffle = 0;  // the latest
  bool raffle_ended = true;
  sim::BallId next_ball = 1;
  PlayerId player_ceiling = 0;      // every player id ever given out is below it
  std::uint64_t first_receipt = 0;  // earlier ones are forgotten
  Settings settings;
};

struct RoundRow {
  std::uint64_t round = 0;
  std::uint64_t after_seq = 0;  // the last result of earlier rounds
  std::int64_t started_ms = 0;
  std::string scene_name;
  std::string scene;
};

struct PlayerRow {
  PlayerId id = 0;
  std::string name;
  sim::Color color = 0;
  std::uint32_t revision = 0;         // of the name and colour; a token with a higher one wins
  std::optional<std::string> handle;  // the folded name of someone who plays through a relay
  std::uint64_t joined = 0;           // the clock at their first command
  std::uint64_t entered = 0;          // the latest raffle
  bool renamed = false;               // by the host, for good
  bool kicked = false;
  bool host = false;  // has given the host's token
};

struct ScoreRow {
  std::uint64_t round = 0;
  PlayerId player = 0;
  std::int64_t score = 0;
  std::uint64_t drops = 0;
  std::uint64_t landed = 0;
};

struct ResultRow {
  std::uint64_t seq = 0;
  std::uint64_t tick = 0;
  std::uint64_t round = 0;
  std::int64_t time_ms = 0;
  std::string zone;
  sim::BallId ball = 0;
  PlayerId player = 0;
  std::string name;
  std::uint32_t slot = 0;
  std::string label;
  std::int32_t points = 0;
  std::int64_t score = 0;
};

/// What an accepted command was told.
struct Ack {
  std::uint64_t tick = 0;
  sim::BallId first_ball = 0;
  std::uint32_t balls = 0;
  std::shared_ptr<const std::string> fields{};  // any others, each with a comma before it
};

struct ReceiptRow {
  std::uint64_t number = 0;
  std::uint64_t key = 0;  // a keyed hash of the sender and the command's id
  std::uint64_t fingerprint = 0;
  std::uint64_t clock = 0;
  Ack ack;
};

enum class Change : std::uint8_t { drop = 1, spawn = 2, remove = 3, land = 4 };

/// One change to the world since the checkpoint.
struct JournalRow {
  std::uint64_t number = 0;
  std::uint64_t tick = 0;  // it was made after this tick's step
  Change change = Change::drop;
  sim::BallId first_ball = 0;
  sim::Spawn request{};  // a drop sets only the fields that it has, and the others the zone
  std::vector<sim::BallId> removed{};  // or landed early, in the slots that their results give
};

struct CheckpointRow {
  std::uint64_t seq = 0;
  sim::Checkpoint world;
  /// For each slot of each zone in turn, results that the world's own counts lack.
  std::vector<std::uint64_t> uncounted;
};

struct RaffleRow {
  std::uint64_t id = 0;
  std::string summary;
};

struct FactRow {
  std::uint64_t raffle = 0;
  std::uint64_t number = 0;
  std::string fact;
};

/// A recent state of a raffle's fall, which spares a restart from simulating all of it again.
struct FallRow {
  std::uint64_t raffle = 0;
  sim::Checkpoint world;
};

/// All that one turn must make durable.
struct Batch {
  WorldRow world;
  std::vector<RoundRow> rounds;
  std::vector<PlayerRow> players;
  std::vector<ScoreRow> scores;
  std::vector<ResultRow> results;
  std::vector<ReceiptRow> receipts;
  std::vector<JournalRow> journal;
  std::vector<RaffleRow> raffles;
  std::vector<FactRow> facts;
  std::optional<FallRow> fall;
  std::optional<CheckpointRow> checkpoint;  // it takes the place of the whole journal
};

/// All that a server needs to go on. Round 0 means that none has run yet.
struct Saved {
  Identity identity;
  WorldRow world;
  std::string scene;
  CheckpointRow checkpoint;
  std::vector<JournalRow> journal;
  std::vector<ResultRow> results;  // since the checkpoint
  std::deque<ReceiptRow> receipts;
  std::vector<std::string> raffle_facts;  // of the latest raffle, unless it has ended
  std::optional<sim::Checkpoint> fall;    // of that raffle
};

}  // namespace ballworld::server::store
