#pragma once

#include <cstdint>
#include <string_view>

#include "ballworld/sim/scene.hpp"

namespace ballworld::sim {

/// SipHash-2-4 of `bytes`, under the 128-bit key made of the two words.
std::uint64_t keyed_hash(std::uint64_t key, std::uint64_t tweak, std::string_view bytes);

/// Seeded chance: a keyed hash of a counter. Players see its output in every jitter, and unlike
/// with the usual generators that tells them nothing of the seed or of what comes next.
class Generator {
 public:
  /// Streams of one seed are independent.
  Generator(std::uint64_t seed, std::uint64_t stream) : seed_(seed), stream_(stream) {}

  std::uint64_t next();
  std::uint64_t below(std::uint64_t bound) { return next() % bound; }
  bool coin() { return (next() & 1U) != 0; }
  bool chance(double p) { return static_cast<double>(next() >> 11U) * 0x1p-53 < p; }
  float between(float low, float high);
  float within(Range range) { return between(range.min, range.max); }
  /// A size in the range, as likely negative as positive.
  float signed_within(Range range);

  [[nodiscard]] std::uint64_t position() const { return position_; }
  void seek(std::uint64_t position) { position_ = position; }

 private:
  std::uint64_t seed_;
  std::uint64_t stream_;
  std::uint64_t position_ = 0;
};

}  // namespace ballworld::sim
