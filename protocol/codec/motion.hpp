#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "protocol/codec/block.hpp"
#include "protocol/codec/bytes.hpp"
#include "protocol/codec/splice.hpp"

// Each ball is expected to repeat its last step, and only the miss is sent.
namespace ballworld::protocol::codec {

/// What both ends know of a zone's balls, in quanta.
struct Tracks {
  std::vector<std::int32_t> x;
  std::vector<std::int32_t> y;
  std::vector<std::int32_t> step_x;
  std::vector<std::int32_t> step_y;

  void erase(const Indices& indices);
  void insert(const Indices& indices, const Tracks& added);
};

/// Moves `tracks` to the positions given, and writes what a reader needs to do the same.
void write_motion(BlockWriter& out, Tracks& tracks, std::span<const float> x,
                  std::span<const float> y);

/// Throws `Malformed`.
void read_motion(Reader& in, Tracks& tracks);

}  // namespace ballworld::protocol::codec
