#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <variant>
#include <vector>

#include "server/game/raffle/draw.hpp"
#include "server/game/raffle/raffle.hpp"

namespace ballworld::server::raffle {

struct Opened {
  std::uint64_t id = 0;
  std::string zone;
  std::string time;
  std::string seed;
  std::string signing_key;
  std::vector<std::string> prizes;
  std::vector<std::string> codes;
  std::vector<std::string> names;
};

struct Entered {
  Entrant entrant;
  std::string code;
};

struct Amended {
  Entrant entrant;
};

struct Withdrawn {
  protocol::PlayerId player = 0;
};

struct Closed {
  std::uint32_t physics = 0;
  std::string board;
};

struct Started {
  std::uint32_t countdown_ticks = 0;
  sim::BallId first_ball = 0;
};

struct Advanced {
  std::uint32_t tick = 0;  // since the countdown began
  std::vector<std::uint32_t> landed;
};

struct Abandoned {};

using Fact = std::variant<Opened, Entered, Amended, Withdrawn, Closed, Started, Advanced, Redrawn,
                          Abandoned>;

/// The stored form, which every later release must read.
std::string write_fact(const Fact& fact);

/// All that is known of a raffle. It changes only by `apply`, live and when restored alike.
struct Ledger {
  /// Throws `std::invalid_argument` for damaged facts.
  static Ledger read(std::span<const std::string> facts);
  void apply(const Fact& fact);

  Phase phase = Phase::open;
  Terms terms;
  std::string zone;
  std::string opened;
  std::string seed;
  std::string signing_key;
  bool listed = false;  // the host gave the names
  std::vector<std::string> codes;
  std::unordered_map<std::string, bool> code_used;
  std::unordered_map<protocol::PlayerId, std::size_t> players;  // each one's index in `entrants`

  std::string closing_hash;  // empty until closed
  Deal dealt;
  std::optional<Started> start;
  std::uint32_t tick = 0;
  std::vector<std::uint32_t> order;  // balls, as they landed
  std::vector<Redrawn> redraws;
};

}  // namespace ballworld::server::raffle
