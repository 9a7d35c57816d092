#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace ballworld::server::net {

struct Url {
  std::string scheme;  // these two in lower case
  std::string host;    // an IPv6 address has no brackets
  std::optional<std::uint16_t> port;
  std::string path;  // still percent-encoded

  /// HOST or HOST:PORT, without a port that the scheme implies.
  [[nodiscard]] std::string authority() const;
  [[nodiscard]] std::string origin() const { return scheme + "://" + authority(); }
};

/// An absolute URL with a host.
std::optional<Url> parse_url(std::string_view text);

/// The value of `--listen`. Throws `UsageError`.
Url parse_listen(const std::string& text);

struct Target {
  std::string path;
  std::map<std::string, std::string> parameters;
};

std::optional<Target> parse_target(std::string_view text);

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
