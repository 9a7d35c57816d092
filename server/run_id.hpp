#pragma once

#include <cstdint>
#include <random>

namespace ballworld::server {

/// Tells one gateway, edge or authority from all others, and from its own earlier runs. Never 0.
using RunId = std::uint64_t;

inline RunId new_run_id() {
  std::random_device system;
  return std::uniform_int_distribution<RunId>(1)(system);
}

}  // namespace ballworld::server
