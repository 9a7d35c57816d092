#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace ballworld::server::net {

/// An IPv6 address, or an IPv4 one mapped into IPv6.
struct IpAddress {
  std::array<std::uint8_t, 16> bytes{};

  [[nodiscard]] bool is_loopback() const;
  [[nodiscard]] bool is_unspecified() const;
  /// What limits are counted by: an IPv4 address, or the /64 that an IPv6 client has to itself.
  [[nodiscard]] std::string client_key() const;
};

std::optional<IpAddress> parse_ip(std::string_view text);

struct IpNetwork {
  IpAddress address;
  unsigned prefix_bits = 128;

  [[nodiscard]] bool contains(const IpAddress& other) const;
};

/// An address, or ADDRESS/BITS.
std::optional<IpNetwork> parse_network(std::string_view text);

}  // namespace ballworld::server::net
