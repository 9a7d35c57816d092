#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "protocol/commands.hpp"
#include "protocol/snapshot.hpp"

// All that a gateway knows of the world: commands in, the feed out, and queries. The game is
// behind these ports in `serve`, and NATS in `edge`. No call blocks, and any thread may make one.
namespace ballworld::server {

using protocol::PlayerId;
using SharedText = std::shared_ptr<const std::string>;

/// Where a command's reply goes.
struct Route {
  std::uint64_t gateway = 0;  // random, for the life of a gateway
  std::uint64_t ticket = 0;   // the gateway's own number for the command
};

/// A checked command. The game refuses a `hello` or `subscribe`.
struct Submission {
  Route route;
  std::string token;       // a player's, relay's or host's; empty for the anonymous player
  std::string host_token;  // where a socket's player is also the host
  std::string address;     // the client's, as far as the gateway can tell
  protocol::ClientMessage message;
  std::string text;  // what `message` was parsed from
};

class CommandPort {
 public:
  virtual ~CommandPort() = default;
  /// Returns a refusal at once, or nothing and later exactly one `Reply` on the feed.
  virtual std::optional<protocol::Error> submit(Submission submission) = 0;
};

struct Reply {
  Route route;
  std::optional<protocol::ErrorCode> refusal;
  std::string text;  // the whole `ack` or `error`
};

struct Event {
  std::uint64_t seq = 0;
  PlayerId player = 0;
  std::string json;  // one element of `events`
};

/// A message for each connection of one player.
struct Notice {
  PlayerId player = 0;
  std::string text;
  bool kicked = false;  // close after sending
};

/// What a joiner must be told. Each text keeps its pointer until it changes.
struct Bulletin {
  std::string world;
  std::uint64_t round = 0;
  bool paused = false;
  std::uint32_t snapshot_rate = 0;
  std::vector<std::string> zone_names;
  SharedText limits;  // the game's part of `limits`, a JSON object
  SharedText scene;   // a described scene; a new one restarts every zone's stream
  SharedText status;  // these three are whole messages
  SharedText totals;
  SharedText raffle;
};

struct TickStats {
  float duration_seconds = 0;
  float lateness_seconds = 0;
  std::uint64_t skipped_ticks = 0;  // since start
  std::uint64_t balls = 0;
  std::uint32_t queue_depth = 0;
  bool healthy = true;  // ticks advance, or the host has paused
};

/// One turn of the tick loop, released once durable. They keep coming while paused or holding.
struct Update {
  std::uint64_t tick = 0;  // the world's, which stands still while paused
  std::uint64_t seq = 0;   // of the last event, here or earlier
  std::shared_ptr<const Bulletin> bulletin;
  std::vector<Reply> replies;
  std::vector<Event> events;
  std::vector<Notice> notices;
  std::vector<protocol::FramePtr> zones;  // a snapshot of every zone, or empty
  bool must_show = false;                 // a single step or an edit: no lower rate may skip it
  TickStats stats;
};

using UpdatePtr = std::shared_ptr<const Update>;

class FeedPort {
 public:
  virtual ~FeedPort() = default;
  /// Listeners are added before the feed starts, and called in order from one thread at a time.
  /// The first update, and the first with a new scene, has a snapshot.
  virtual void listen(std::function<void(const UpdatePtr&)> listener) = 0;
};

enum class QueryKind : std::uint8_t {
  hello,       // body: the `hello` message. Answer: `greeting`
  new_player,  // body: a profile
  authorize,   // succeeds for the host's token alone
  presence,    // `Query::presence`, about once a second from each gateway
  events,      // after, until, player?. Answer: an `events` message and `next`
  state,
  results,      // after?, limit?, round?
  results_csv,  // after?, round?, continued? (no header). Answer: one piece, and `next`
  players,
  rounds,
  raffles,
  raffle_record,  // id
  raffle_codes,   // id
  odds,           // zone?, x?
  scenes,
  check_scene,  // body: a scene file
};

struct PlayerCard {
  PlayerId id = 0;
  std::string name;
  sim::Color color = 0;
};

inline constexpr std::size_t kMaxPresentPlayers = 1'000;

struct Presence {
  std::uint64_t gateway = 0;
  std::uint64_t viewers = 0;
  std::optional<std::vector<PlayerCard>> players;  // the latest to join; absent if unchanged
};

struct Query {
  QueryKind kind = QueryKind::state;
  std::string token{};
  std::string address{};
  std::map<std::string, std::string> parameters{};  // unchecked
  std::string body{};
  Presence presence{};
};

struct Greeting {
  PlayerCard card;
  std::string role;
  std::string player;  // `welcome.player`, as JSON
  std::string token;
};

struct Answer {
  std::string body{};
  std::optional<std::uint64_t> next{};  // ask again with this `after`; absent at the end
  std::optional<Greeting> greeting{};
};

class QueryPort {
 public:
  virtual ~QueryPort() = default;
  /// Calls `done` exactly once, on any thread. Answers show only what is durable.
  virtual void ask(Query query, std::function<void(protocol::Result<Answer>)> done) = 0;
};

struct Ports {
  CommandPort& commands;
  FeedPort& feed;
  QueryPort& queries;
};

}  // namespace ballworld::server
