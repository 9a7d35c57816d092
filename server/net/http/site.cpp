#include "server/net/http/site.hpp"

#include <boost/algorithm/string/trim.hpp>

#include <algorithm>
#include <array>
#include <utility>

#include "server/usage_error.hpp"

namespace ballworld::server::net {
namespace {

constexpr std::string_view kPolicy =
    "default-src 'self'; img-src 'self' data: blob:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'self'";

/// Nobody can register a name under these, and so nobody can point one at another's machine.
constexpr std::array<std::string_view, 12> kPrivateSuffixes{
    ".localhost", ".local", ".localdomain", ".internal",    ".home.arpa",   ".home",
    ".lan",       ".test",  ".example",     ".example.com", ".example.net", ".example.org"};

Url parse_web_option(const std::string& option, const std::string& text) {
  const auto url = parse_url(text);
  if (!url || (url->scheme != "http" && url->scheme != "https")) {
    throw UsageError(option + " must be like https://example.com, not '" + text + "'");
  }
  return *url;
}

}  // namespace

Site::Site(const GatewayOptions& options, Url bound) : bound_(std::move(bound)), policy_(kPolicy) {
  if (!options.public_url.empty()) {
    public_url_ = parse_web_option("--public-url", options.public_url);
    if (!public_url_->path.ends_with('/')) {
      public_url_->path += '/';
    }
  }
  for (const std::string& origin : options.allowed_origins) {
    if (origin == "*") {
      allows_all_ = true;
      policy_ += " *";
    } else {
      policy_ += " " + allowed_.emplace_back(parse_web_option("--allow-origin", origin)).origin();
    }
  }
  for (const std::string& proxy : options.trusted_proxies) {
    const auto network = parse_network(proxy);
    if (!network) {
      throw UsageError("--trust-proxy must be like 10.0.0.2 or 10.0.0.0/8, not '" + proxy + "'");
    }
    proxies_.push_back(*network);
  }
}

IpAddress Site::client_of(const IpAddress& peer, std::string_view forwarded_for) const {
  const auto trusted = [this](const IpAddress& address) {
    return address.is_loopback() ||
           std::ranges::any_of(proxies_, [&](auto& proxy) { return proxy.contains(address); });
  };
  // Each proxy appends its peer, so the list is true from the end up to the first stranger.
  IpAddress client = peer;
  while (!forwarded_for.empty() && trusted(client)) {
    const std::size_t start = forwarded_for.rfind(',') + 1;
    const auto next = parse_ip(boost::trim_copy(std::string(forwarded_for.substr(start))));
    if (!next) {
      break;
    }
    client = *next;
    forwarded_for = forwarded_for.substr(0, start == 0 ? 0 : start - 1);
  }
  return client;
}

bool Site::allows(std::string_view origin) const {
  return allows_all_ ||
         std::ranges::any_of(allowed_, [&](const Url& url) { return url.origin() == origin; });
}

bool Site::is_own_origin(const Request& request, std::string_view origin) const {
  // A page can set neither Sec-Fetch-Site nor, without a preflight, X-Forwarded-Host.
  if (request.header("Sec-Fetch-Site") == "same-origin" ||
      (public_url_ && public_url_->origin() == origin)) {
    return true;
  }
  const auto page = parse_url(origin);
  return page && std::ranges::any_of(std::array{"Host", "X-Forwarded-Host"}, [&](const char* name) {
           const auto own = parse_url(page->scheme + "://" + std::string(request.header(name)));
           return own && own->authority() == page->authority();
         });
}

// A hostile site can make its own name resolve to 127.0.0.1, and its page then counts as ours.
// Its requests name our very port, which those through a proxy or a tunnel do not.
bool Site::may_be_rebound(const Request& request) const {
  const auto host = parse_url("http://" + std::string(request.header("Host")));
  if (!host || host->port.value_or(80) != request.loopback_port || allows_all_) {
    return false;
  }
  const std::string name = "." + host->host;
  const auto is_named = [&](const Url& url) { return url.host == host->host; };
  return !(parse_ip(host->host) || !host->host.contains('.') ||
           std::ranges::any_of(kPrivateSuffixes, [&](auto end) { return name.ends_with(end); }) ||
           (public_url_ && is_named(*public_url_)) || std::ranges::any_of(allowed_, is_named));
}

std::optional<protocol::Error> Site::check_caller(const Request& request) const {
  if (may_be_rebound(request)) {
    return protocol::Error{protocol::ErrorCode::not_allowed,
                           "this server does not go by that name; set --public-url to use it"};
  }
  const std::string_view origin = request.header("Origin");
  if (!origin.empty() && !is_own_origin(request, origin) && !allows(origin)) {
    return protocol::Error{protocol::ErrorCode::not_allowed,
                           "pages on that origin may not connect; see --allow-origin"};
  }
  return std::nullopt;
}

}  // namespace ballworld::server::net
