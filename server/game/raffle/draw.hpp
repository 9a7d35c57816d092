#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "server/game/raffle/raffle.hpp"

// The hashes and the shuffle. docs/raffles.md defines them, and published records depend on them.
namespace ballworld::server::raffle {

/// What the closing hash covers.
struct Terms {
  std::uint64_t id = 0;
  std::uint32_t physics = 0;
  std::string seed_hash;
  std::string public_key;  // checks the signature on what happens after closing
  std::string board;       // the text of a scene file
  std::vector<std::string> prizes;
  std::vector<Entrant> entrants;
};

std::string seed_hash(std::string_view seed);
std::string closing_hash(const Terms& terms);

/// All that chance decides, made from the seed and the closing hash.
struct Deal {
  std::vector<std::uint32_t> entrant;  // of each ball
  std::vector<std::int8_t> push;       // each ball's sideways start, so that no two falls are alike
  std::uint64_t world_seed = 0;
};

Deal deal(std::string_view seed, std::string_view closing_hash, std::size_t entrants);

struct Redrawn {
  std::uint32_t place = 1;
  std::string time;
};

/// The text that is signed. No hash shown at closing could cover a redraw, which comes later.
std::string outcome(std::string_view closing_hash, std::span<const std::uint32_t> order,
                    std::span<const Redrawn> redraws);

/// For each place, the balls that have held it; the last is the winner. Each redraw takes the
/// next ball of `order` that has held no place.
std::vector<std::vector<std::uint32_t>> award(std::size_t prizes,
                                              std::span<const std::uint32_t> order,
                                              std::span<const Redrawn> redraws);

}  // namespace ballworld::server::raffle
