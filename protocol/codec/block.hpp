#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/codec/bytes.hpp"
#include "protocol/codec/format.hpp"

namespace ballworld::protocol::codec {

/// Gathers a block's payload, and compresses it where that pays.
class BlockWriter {
 public:
  std::string& payload() { return payload_; }
  /// What follows has other statistics, so after enough bytes it gets a Huffman table of its own.
  void end_section();
  [[nodiscard]] std::string finish(std::size_t zone, BlockKind kind) const;

 private:
  [[nodiscard]] std::string compressed() const;

  std::string payload_;
  std::vector<std::size_t> section_ends_;
};

/// Throws `Malformed`.
std::string decompress(std::string_view frame);

}  // namespace ballworld::protocol::codec
