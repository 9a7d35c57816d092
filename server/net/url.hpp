#pragma once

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

/// An absolute URL with a host. Its query is passed over, whatever it holds.
std::optional<Url> parse_url(std::string_view text);

/// The value of `--listen`. Throws `UsageError`.
Url parse_listen(const std::string& text);

struct Target {
  std::string path;
  std::map<std::string, std::string> parameters;
};

std::optional<Target> parse_target(std::string_view text);

}  // namespace ballworld::server::net
