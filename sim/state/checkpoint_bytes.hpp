#pragma once

#include <cstdint>
#include <cstring>
#include <ranges>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "sim/state/generator.hpp"

// Numbers are stored as they lie in memory, lists as a 32-bit length and the elements, and a block
// ends with a checksum.
namespace ballworld::sim {

inline void require_intact(bool holds, const char* fault) {
  if (!holds) {
    throw std::invalid_argument(std::string("the checkpoint is damaged: ") + fault);
  }
}

class BlockWriter {
 public:
  explicit BlockWriter(std::size_t likely_bytes = 0) { bytes_.reserve(likely_bytes); }

  template <typename Plain>
  void put(const Plain& value) {
    append(&value, 1);
  }

  template <std::ranges::contiguous_range List>
  void put_list(const List& list) {
    put(static_cast<std::uint32_t>(list.size()));
    append(list.data(), list.size());
  }

  [[nodiscard]] std::string_view bytes() const { return bytes_; }

  /// A block opens only with the `key` that sealed it.
  [[nodiscard]] std::string sealed(std::uint64_t key) && {
    put(keyed_hash(key, 0, bytes_));
    return std::move(bytes_);
  }

 private:
  template <typename Plain>
  void append(const Plain* values, std::size_t count) {
    static_assert(std::is_trivially_copyable_v<Plain>);
    if (count > 0) {
      bytes_.append(reinterpret_cast<const char*>(values), count * sizeof(Plain));
    }
  }

  std::string bytes_;
};

class BlockReader {
 public:
  /// Reads without looking at the checksum.
  explicit BlockReader(std::string_view bytes) : rest_(bytes) {}

  BlockReader(std::string_view block, std::uint64_t key)
      : rest_(block.substr(0, block.size() - sizeof(key))) {
    require_intact(checksum_of(block) == keyed_hash(key, 0, rest_), "its checksum is wrong");
  }

  static std::uint64_t checksum_of(std::string_view block) {
    require_intact(block.size() >= sizeof(std::uint64_t), "it is cut short");
    return BlockReader(block.substr(block.size() - sizeof(std::uint64_t))).take<std::uint64_t>();
  }

  template <typename Plain>
  Plain take() {
    Plain value{};
    std::memcpy(&value, advance(sizeof(Plain)), sizeof(Plain));
    return value;
  }

  template <typename Plain>
  std::vector<Plain> take_list() {
    const std::size_t count = take<std::uint32_t>();
    const char* bytes = advance(count * sizeof(Plain));
    std::vector<Plain> list(count);
    if (count > 0) {
      std::memcpy(list.data(), bytes, count * sizeof(Plain));
    }
    return list;
  }

  template <typename Plain>
  std::vector<Plain> take_list(std::size_t expected) {
    std::vector<Plain> list = take_list<Plain>();
    require_intact(list.size() == expected, "its lists do not suit the scene");
    return list;
  }

  [[nodiscard]] bool at_end() const { return rest_.empty(); }

 private:
  const char* advance(std::size_t size) {
    require_intact(size <= rest_.size(), "it is cut short");
    const char* start = rest_.data();
    rest_.remove_prefix(size);
    return start;
  }

  std::string_view rest_;
};

}  // namespace ballworld::sim
