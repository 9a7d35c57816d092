#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "ballworld/sim/scene.hpp"
#include "protocol/codec/format.hpp"

namespace ballworld::protocol::codec {

inline constexpr std::size_t kMaxVarintBytes = 10;

/// Returns the end of what it wrote.
inline char* store_varint(char* at, std::uint64_t value) {
  for (; value >= 0x80; value >>= 7) *at++ = static_cast<char>(value | 0x80);
  *at++ = static_cast<char>(value);
  return at;
}

/// Appends `code(value)` for each value, in order.
template <typename Values, typename Code>
void put_varints(std::string& out, const Values& values, Code code) {
  std::array<char, 1024> batch;
  char* at = batch.data();
  for (const auto value : values) {
    if (at > batch.data() + (batch.size() - kMaxVarintBytes)) {
      out.append(batch.data(), at - batch.data());
      at = batch.data();
    }
    at = store_varint(at, code(value));
  }
  out.append(batch.data(), at - batch.data());
}

inline void put_varint(std::string& out, std::uint64_t value) {
  std::array<char, kMaxVarintBytes> bytes;
  out.append(bytes.data(), store_varint(bytes.data(), value) - bytes.data());
}

/// A count, and then each of the strictly rising values as the numbers skipped before it.
template <typename Values>
void put_rising(std::string& out, const Values& values) {
  put_varint(out, std::size(values));
  std::uint64_t next = 0;
  put_varints(out, values,
              [&](std::uint64_t value) { return value - std::exchange(next, value + 1); });
}

/// Thrown at bytes that no encoder writes.
struct Malformed {
  const char* cause;
};

class Reader {
 public:
  explicit Reader(std::string_view bytes) : rest_(bytes) {}

  [[nodiscard]] bool done() const { return rest_.empty(); }

  std::string_view take(std::uint64_t size) {
    if (size > rest_.size()) throw Malformed{"it ends early"};
    const auto taken = rest_.substr(0, size);
    rest_.remove_prefix(size);
    return taken;
  }

  std::uint8_t byte() { return take(1)[0]; }

  std::uint64_t varint() {
    std::uint64_t value = 0;
    for (int shift = 0; shift < 56; shift += 7) {
      const std::uint64_t next = byte();
      value |= (next & 0x7F) << shift;
      if (next < 0x80) return value;
    }
    throw Malformed{"a number is too long"};
  }

  std::int32_t signed_varint() { return unzigzag(varint()); }

  /// What `put_rising` wrote, where each value must be below `limit`.
  template <typename T>
  std::vector<T> rising(std::uint64_t limit) {
    const std::uint64_t count = varint();
    if (count > rest_.size()) throw Malformed{"it ends early"};
    if (count > sim::kMaxBalls) throw Malformed{"a list is too long"};
    std::vector<T> values(count);
    std::uint64_t next = 0;
    for (T& value : values) {
      next += varint();
      if (next >= limit) throw Malformed{"an index or id is out of range"};
      value = next++;
    }
    return values;
  }

 private:
  std::string_view rest_;
};

}  // namespace ballworld::protocol::codec
