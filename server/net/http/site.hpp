#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/errors.hpp"
#include "server/net/address.hpp"
#include "server/net/gateway.hpp"
#include "server/net/http/message.hpp"
#include "server/net/url.hpp"

namespace ballworld::server::net {

/// Where this gateway stands on the network, and whom it believes.
class Site {
 public:
  /// Throws `UsageError` for an option that makes no sense.
  Site(const GatewayOptions& options, Url bound);

  /// Who sent a request, by the word of trusted proxies.
  [[nodiscard]] IpAddress client_of(const IpAddress& peer, std::string_view forwarded_for) const;

  /// Why a request that a page elsewhere may have caused is refused, if it is.
  [[nodiscard]] std::optional<protocol::Error> check_caller(const Request& request) const;
  /// Whether `--allow-origin` names this origin.
  [[nodiscard]] bool allows(std::string_view origin) const;
  [[nodiscard]] const std::string& content_security_policy() const { return policy_; }

  /// The body of `api/join`.
  [[nodiscard]] std::string join_link(const Request& request) const;

 private:
  [[nodiscard]] bool is_own_origin(const Request& request, std::string_view origin) const;
  [[nodiscard]] bool may_be_rebound(const Request& request) const;

  Url bound_;
  std::optional<Url> public_url_;
  bool allows_all_ = false;
  std::vector<Url> allowed_;
  std::vector<IpNetwork> proxies_;
  std::string policy_;
};

}  // namespace ballworld::server::net
