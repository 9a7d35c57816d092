#pragma once

#include <cstdint>

namespace ballworld::server::game {

/// The game reads no clock; it is told the time.
struct Now {
  double seconds = 0;        // steady, from any origin
  std::int64_t unix_ms = 0;  // for the record only
};

}  // namespace ballworld::server::game
