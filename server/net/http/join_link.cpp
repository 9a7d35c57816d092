#include <arpa/inet.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <memory>

#include "protocol/text.hpp"
#include "server/net/http/site.hpp"

namespace ballworld::server::net {
namespace {

/// Bridges and tunnels, which the phones in the room cannot reach.
constexpr std::array<std::string_view, 10> kVirtualInterfaces{
    "docker", "br-", "veth", "virbr", "podman", "cni", "tun", "wg", "tailscale", "vmnet"};

bool in_container() {
  return access("/.dockerenv", F_OK) == 0 || access("/run/.containerenv", F_OK) == 0 ||
         std::getenv("container") != nullptr || std::getenv("KUBERNETES_SERVICE_HOST") != nullptr;
}

std::optional<std::string> lan_address() {
  ifaddrs* first = nullptr;
  if (getifaddrs(&first) != 0) {
    return std::nullopt;
  }
  const std::unique_ptr<ifaddrs, void (*)(ifaddrs*)> owner(first, freeifaddrs);
  for (const ifaddrs* each = first; each != nullptr; each = each->ifa_next) {
    const std::string_view name = each->ifa_name;
    if (each->ifa_addr == nullptr || each->ifa_addr->sa_family != AF_INET ||
        (each->ifa_flags & (IFF_RUNNING | IFF_LOOPBACK)) != IFF_RUNNING ||
        std::ranges::any_of(kVirtualInterfaces,
                            [&](auto kind) { return name.starts_with(kind); })) {
      continue;
    }
    std::array<char, INET_ADDRSTRLEN> text{};
    const auto* address = reinterpret_cast<const sockaddr_in*>(each->ifa_addr);
    return inet_ntop(AF_INET, &address->sin_addr, text.data(), text.size());
  }
  return std::nullopt;
}

bool is_this_machine(const std::string& host) {
  const auto address = parse_ip(host);
  return address ? address->is_loopback() || address->is_unspecified()
                 : ("." + host).ends_with(".localhost");
}

/// The player's page as the client reached it.
std::optional<Url> link_as_seen(const Request& request) {
  // Our own page's address is right whatever a proxy rewrites. Pages elsewhere send an Origin.
  if (auto page = parse_url(request.header("Referer")); page && request.header("Origin").empty()) {
    page->path.resize(page->path.rfind('/') + 1);
    return page;
  }
  const auto forwarded = [&](std::string_view name, std::string_view otherwise) {
    const std::string_view values = request.header(name);
    return std::string(values.empty() ? otherwise : values.substr(0, values.find(',')));
  };
  const std::string scheme = forwarded("X-Forwarded-Proto", "") == "https" ? "https" : "http";
  return parse_url(scheme + "://" + forwarded("X-Forwarded-Host", request.header("Host")) +
                   forwarded("X-Forwarded-Prefix", ""));
}

std::string found_link(const Url& url) {
  const std::string link = url.origin() + url.path + (url.path.ends_with('/') ? "" : "/");
  return R"({"url":)" + protocol::json_string(link) + R"(,"reason":null})";
}

}  // namespace

std::string Site::join_link(const Request& request) const {
  if (public_url_) {
    return found_link(*public_url_);
  }
  if (const auto seen = link_as_seen(request); seen && !is_this_machine(seen->host)) {
    return found_link(*seen);
  }
  if (!parse_ip(bound_.host)->is_loopback()) {
    if (in_container()) {  // its own addresses and ports are not those that others use
      return R"({"url":null,"reason":"container"})";
    }
    if (const auto host = is_this_machine(bound_.host) ? lan_address() : bound_.host) {
      return found_link({"http", *host, bound_.port, "/"});
    }
  }
  return R"({"url":null,"reason":"loopback"})";
}

}  // namespace ballworld::server::net
