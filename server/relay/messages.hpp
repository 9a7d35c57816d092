#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "server/ports.hpp"
#include "server/run_id.hpp"

// What the authority and its edges say to each other.
namespace ballworld::server::relay {

using Clock = std::chrono::steady_clock;

/// Rises with any change to these structs, or to those of the ports that they hold.
inline constexpr std::uint32_t kRelayVersion = 1;

/// The NATS subjects of the world named `subject`.
std::string feed_subject(const std::string& subject);
std::string request_subject(const std::string& subject);
std::string answer_subject(const std::string& subject, RunId edge);

struct PastNotice {
  std::uint64_t message = 0;  // the `FeedMessage::number` that it went out with
  Notice notice;
};

/// One `Update`, from the authority to every edge.
struct FeedMessage {
  RunId authority = 0;
  std::uint64_t number = 0;  // one more than the last
  bool full = false;         // it depends on no earlier message
  std::uint64_t scene_number = 0;
  std::uint64_t tick = 0;
  std::uint64_t seq = 0;
  bool must_show = false;
  TickStats stats;
  std::optional<Bulletin> bulletin;  // absent if unchanged, and so is each text in it
  std::vector<Reply> replies;
  std::vector<Event> events;
  std::vector<Notice> notices;
  std::vector<PastNotice> past_notices;  // only when `full`
  bool new_snapshot = false;             // a full message may repeat the last
  std::string snapshot;
};

/// A `Submission` without its parsed form.
struct RemoteCommand {
  std::string token;
  std::string host_token;
  std::string address;
  std::string text;
};

/// From an edge. With neither a command nor a query, it asks for a full feed message.
struct Request {
  RunId authority = 0;  // any other ignores it, so that no command is applied to two worlds
  RunId edge = 0;
  std::uint64_t ticket = 0;
  std::optional<RemoteCommand> command{};  // its reply comes on the feed, in order with events
  std::optional<Query> query{};
};

/// To the edge that asked a query.
struct Response {
  std::uint64_t ticket = 0;
  std::optional<protocol::Error> error{};
  Answer answer{};
};

}  // namespace ballworld::server::relay
