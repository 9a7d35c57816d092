#pragma once

#include <sodium/utils.h>

#include <array>
#include <cstdint>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>

namespace ballworld::server {

inline std::string to_hex(std::span<const std::uint8_t> bytes) {
  std::string text(2 * bytes.size(), '\0');
  sodium_bin2hex(text.data(), text.size() + 1, bytes.data(), bytes.size());
  return text;
}

/// Throws `std::invalid_argument` unless `hex` is exactly that many bytes.
template <std::size_t Size>
std::array<std::uint8_t, Size> from_hex(std::string_view hex) {
  std::array<std::uint8_t, Size> bytes{};
  if (hex.size() != 2 * Size ||
      sodium_hex2bin(bytes.data(), Size, hex.data(), hex.size(), nullptr, nullptr, nullptr) != 0) {
    throw std::invalid_argument("a key or signature is not hexadecimal digits of the right length");
  }
  return bytes;
}

}  // namespace ballworld::server
