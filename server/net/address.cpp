#include "server/net/address.hpp"

#include <arpa/inet.h>

#include <algorithm>
#include <charconv>

namespace ballworld::server::net {
namespace {

constexpr unsigned kIpv4Offset = 12;
constexpr IpNetwork kMappedIpv4{{{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xff, 0xff}}, 8 * kIpv4Offset};

}  // namespace

bool IpAddress::is_loopback() const {
  return kMappedIpv4.contains(*this) ? bytes[kIpv4Offset] == 127 : bytes == parse_ip("::1")->bytes;
}

bool IpAddress::is_unspecified() const {
  return bytes == kMappedIpv4.address.bytes || bytes == IpAddress{}.bytes;
}

std::string IpAddress::client_key() const {
  std::array<char, INET6_ADDRSTRLEN> text{};
  if (kMappedIpv4.contains(*this)) {
    return inet_ntop(AF_INET, &bytes[kIpv4Offset], text.data(), text.size());
  }
  IpAddress network;
  std::copy_n(bytes.begin(), 8, network.bytes.begin());
  return inet_ntop(AF_INET6, network.bytes.data(), text.data(), text.size());
}

std::optional<IpAddress> parse_ip(std::string_view text) {
  const std::string whole =
      (text.contains(':') ? "" : "::ffff:") + std::string(text.substr(0, text.find('%')));
  IpAddress address;
  if (inet_pton(AF_INET6, whole.c_str(), address.bytes.data()) != 1) {
    return std::nullopt;
  }
  return address;
}

bool IpNetwork::contains(const IpAddress& other) const {
  for (unsigned bit = 0; bit < prefix_bits; bit += 8) {
    const unsigned ignored = 8 - std::min(prefix_bits - bit, 8U);
    if ((address.bytes[bit / 8] ^ other.bytes[bit / 8]) >> ignored != 0) {
      return false;
    }
  }
  return true;
}

std::optional<IpNetwork> parse_network(std::string_view text) {
  const std::size_t slash = text.find('/');
  const auto address = parse_ip(text.substr(0, slash));
  if (!address) {
    return std::nullopt;
  }
  if (slash == std::string::npos) {
    return IpNetwork{*address};
  }
  std::uint8_t bits = 0;
  const char* const last = text.data() + text.size();
  const auto [end, error] = std::from_chars(text.data() + slash + 1, last, bits);
  const unsigned total = bits + (text.contains(':') ? 0 : 8 * kIpv4Offset);
  if (error != std::errc() || end != last || total > 128) {
    return std::nullopt;
  }
  return IpNetwork{*address, total};
}

}  // namespace ballworld::server::net
