#include "server/game/raffle/draw.hpp"

#include <sodium.h>

#include <algorithm>
#include <numeric>
#include <stdexcept>

#include "server/hex.hpp"

namespace ballworld::server::raffle {
namespace {

Key sha256(std::string_view text) {
  Key digest{};
  crypto_hash_sha256(digest.data(), reinterpret_cast<const unsigned char*>(text.data()),
                     text.size());
  return digest;
}

void append_netstring(std::string& out, std::string_view text) {
  out.append(std::to_string(text.size())).append(":").append(text).append(",");
}

}  // namespace

Secrets fresh_secrets() {
  if (sodium_init() < 0) throw std::runtime_error("libsodium cannot start");
  Secrets secrets;
  randombytes_buf(secrets.seed.data(), secrets.seed.size());
  randombytes_buf(secrets.codes.data(), secrets.codes.size());
  randombytes_buf(secrets.signing.data(), secrets.signing.size());
  return secrets;
}

std::string seed_hash(std::string_view seed) {
  return to_hex(sha256(seed));
}

std::string closing_hash(const Terms& terms) {
  std::string text;
  append_netstring(text, "ballworld raffle 1");
  append_netstring(text, std::to_string(terms.id));
  append_netstring(text, std::to_string(terms.physics));
  append_netstring(text, terms.seed_hash);
  append_netstring(text, terms.public_key);
  append_netstring(text, terms.board);
  append_netstring(text, std::to_string(terms.prizes.size()));
  for (const std::string& prize : terms.prizes) append_netstring(text, prize);
  for (const Entrant& entrant : terms.entrants) {
    append_netstring(text, entrant.name);
    append_netstring(text, std::to_string(entrant.player));
  }
  return to_hex(sha256(text));
}

std::string outcome(std::string_view closing_hash, std::span<const std::uint32_t> order,
                    std::span<const Redrawn> redraws) {
  std::string text;
  append_netstring(text, closing_hash);
  for (const std::uint32_t ball : order) append_netstring(text, std::to_string(ball));
  for (const Redrawn& redraw : redraws) {
    append_netstring(text, std::to_string(redraw.place));
    append_netstring(text, redraw.time);
  }
  return text;
}

Deal deal(std::string_view seed, std::string_view closing_hash, std::size_t entrants) {
  const std::string stem = std::string(seed) + ":" + std::string(closing_hash) + ":";
  std::vector<Key> lots(entrants);
  for (std::size_t i = 0; i < entrants; ++i) lots[i] = sha256(stem + std::to_string(i));

  Deal dealt;
  dealt.entrant.resize(entrants);
  std::ranges::iota(dealt.entrant, 0U);
  std::ranges::sort(dealt.entrant, {}, [&](std::uint32_t i) -> const Key& { return lots[i]; });
  // The sorted lots say nothing of whose each one was, so the fall is independent of the shuffle.
  for (const std::uint32_t i : dealt.entrant) {
    dealt.push.push_back(static_cast<std::int8_t>(lots[i].back()));
  }
  const Key world = sha256(stem + "world");
  for (std::size_t i = 0; i < sizeof dealt.world_seed; ++i) {
    dealt.world_seed = (dealt.world_seed << 8U) | world[i];
  }
  return dealt;
}

std::vector<std::vector<std::uint32_t>> award(std::size_t prizes,
                                              std::span<const std::uint32_t> order,
                                              std::span<const Redrawn> redraws) {
  std::vector<std::vector<std::uint32_t>> places;
  std::size_t next = 0;
  while (next < std::min(prizes, order.size())) places.push_back({order[next++]});
  for (const Redrawn& redraw : redraws) {
    if (redraw.place < 1 || redraw.place > places.size() || next == order.size()) {
      throw std::invalid_argument("place " + std::to_string(redraw.place) + " cannot be redrawn");
    }
    places[redraw.place - 1].push_back(order[next++]);
  }
  return places;
}

}  // namespace ballworld::server::raffle
