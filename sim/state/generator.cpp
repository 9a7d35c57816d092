#include "sim/state/generator.hpp"

#include <sodium/crypto_shorthash_siphash24.h>

#include <algorithm>
#include <array>
#include <bit>

namespace ballworld::sim {

static_assert(std::endian::native == std::endian::little, "keys and checkpoints are little-endian");

// This hash has one implementation and no state, so it needs no `sodium_init`.
std::uint64_t keyed_hash(std::uint64_t key, std::uint64_t tweak, std::string_view bytes) {
  const auto key_bytes = std::bit_cast<std::array<unsigned char, 16>>(std::array{key, tweak});
  std::array<unsigned char, 8> hash{};
  crypto_shorthash_siphash24(hash.data(), reinterpret_cast<const unsigned char*>(bytes.data()),
                             bytes.size(), key_bytes.data());
  return std::bit_cast<std::uint64_t>(hash);
}

std::uint64_t Generator::next() {
  const auto counter = std::bit_cast<std::array<char, 8>>(position_++);
  return keyed_hash(seed_, stream_, {counter.data(), counter.size()});
}

float Generator::between(float low, float high) {
  if (low >= high) {
    return low;
  }
  const float share = static_cast<float>(next() >> 40U) * 0x1p-24F;
  return std::min(low + (share * (high - low)), high);
}

float Generator::signed_within(Range range) {
  const float size = within(range);
  return coin() ? size : -size;
}

}  // namespace ballworld::sim
