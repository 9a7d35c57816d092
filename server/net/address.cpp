#include "server/net/address.hpp"

#include <arpa/inet.h>

#include <boost/algorithm/string/case_conv.hpp>
#include <boost/url/parse.hpp>
#include <boost/url/url_view.hpp>

#include <algorithm>
#include <charconv>

#include "server/usage_error.hpp"

namespace ballworld::server::net {
namespace {

constexpr unsigned kIpv4Offset = 12;
constexpr IpNetwork kMappedIpv4{{{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xff, 0xff}}, 8 * kIpv4Offset};

}  // namespace

std::string Url::authority() const {
  const std::string name = host.find(':') == std::string::npos ? host : "[" + host + "]";
  const bool implied = !port || *port == (scheme == "https" ? 443 : 80);
  return implied ? name : name + ":" + std::to_string(*port);
}

std::optional<Url> parse_url(std::string_view text) {
  const auto parsed = boost::urls::parse_uri(text);
  if (!parsed || parsed->encoded_host().empty() || parsed->has_userinfo()) {
    return std::nullopt;
  }
  Url url{boost::to_lower_copy(std::string(parsed->scheme())),
          boost::to_lower_copy(std::string(parsed->encoded_host_address())), std::nullopt,
          std::string(parsed->encoded_path())};
  if (parsed->has_port()) {
    url.port = parsed->port_number();
    if (url.port == 0 && parsed->port() != "0") {  // how Boost.URL reports an overflow
      return std::nullopt;
    }
  }
  return url;
}

Url parse_listen(const std::string& text) {
  const auto url = parse_url("http://" + (text.starts_with(':') ? "0.0.0.0" + text : text));
  if (!url || !url->port || !url->path.empty()) {
    throw UsageError("--listen must be HOST:PORT, such as 0.0.0.0:8080, not '" + text + "'");
  }
  return *url;
}

std::optional<Target> parse_target(std::string_view text) {
  const auto parsed = boost::urls::parse_origin_form(text);
  if (!parsed) {
    return std::nullopt;
  }
  Target target{parsed->path(), {}};
  for (const auto& parameter : parsed->encoded_params()) {
    boost::urls::encoding_opts form;
    form.space_as_plus = true;
    target.parameters[parameter.key.decode(form)] = parameter.value.decode(form);
  }
  return target;
}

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
  const std::string whole = (text.find(':') == std::string::npos ? "::ffff:" : "") +
                            std::string(text.substr(0, text.find('%')));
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
  const unsigned total = bits + (text.find(':') == std::string::npos ? 8 * kIpv4Offset : 0);
  if (error != std::errc() || end != last || total > 128) {
    return std::nullopt;
  }
  return IpNetwork{*address, total};
}

}  // namespace ballworld::server::net
