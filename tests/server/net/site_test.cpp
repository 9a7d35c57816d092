#include "server/net/http/site.hpp"

#include <gtest/gtest.h>

#include <map>

namespace ballworld::server::net {
namespace {

using Headers = std::map<std::string, std::string, std::less<>>;

Site site_on(const std::string& host, const GatewayOptions& options = {}) {
  return {options, {"http", host, 8080}};
}

Request request_with(const Headers& headers, unsigned short loopback_port = 8080) {
  return {.header =
              [headers](std::string_view name) {
                const auto found = headers.find(name);
                return found == headers.end() ? std::string_view() : found->second;
              },
          .loopback_port = loopback_port};
}

bool admits(const Site& site, const Headers& headers, unsigned short loopback_port = 8080) {
  return !site.check_caller(request_with(headers, loopback_port));
}

TEST(Site, AdmitsItsOwnPagesByAnyRoute) {
  const Site site = site_on("127.0.0.1");
  for (const std::string host : {"localhost:8080", "[::1]:8080", "192.168.1.5:8080", "laptop:8080",
                                 "Laptop.local:8080", "tunnel.some-provider.net"}) {
    EXPECT_TRUE(admits(site, {{"Host", host}, {"Origin", "http://" + host}})) << host;
  }
  EXPECT_TRUE(admits(site, {{"Host", "a.net:443"}, {"Origin", "https://a.net"}}));
  EXPECT_TRUE(admits(
      site,
      {{"Host", "127.0.0.1:8080"}, {"X-Forwarded-Host", "a.net"}, {"Origin", "https://a.net"}}));
  EXPECT_FALSE(admits(site, {{"Host", "a.net"}, {"Origin", "https://a.net.b.net"}}));
  EXPECT_FALSE(admits(site, {{"Host", "a.net"}, {"Origin", "https://a.net:444"}}));
}

TEST(Site, RefusesAPublicNameThatLeadsStraightToLoopback) {
  const Headers rebound{{"Host", "a.net:8080"},
                        {"Origin", "http://a.net:8080"},
                        {"Sec-Fetch-Site", "same-origin"},
                        {"X-Forwarded-For", "192.0.2.1"}};
  EXPECT_FALSE(admits(site_on("127.0.0.1"), rebound));
  EXPECT_FALSE(admits(site_on("0.0.0.0"), {{"Host", "a.net:8080"}}));
  EXPECT_TRUE(admits(site_on("0.0.0.0"), rebound, 0));
  EXPECT_TRUE(admits(site_on("127.0.0.1", {.public_url = "http://a.net:8080"}), rebound));
}

TEST(Site, BelievesOnlyTrustedProxies) {
  const Site site = site_on("0.0.0.0", {.trusted_proxies = {"172.16.0.0/12"}});
  const auto client = [&](std::string_view peer, std::string_view forwarded) {
    return site.client_of(*parse_ip(peer), forwarded).client_key();
  };
  EXPECT_EQ(client("127.0.0.1", "192.0.2.9, 192.0.2.1, 172.31.0.1"), "192.0.2.1");
  EXPECT_EQ(client("172.32.0.1", "192.0.2.1"), "172.32.0.1");
  EXPECT_EQ(client("::ffff:172.16.0.1", "nonsense"), "172.16.0.1");
  EXPECT_EQ(client("::1", "2001:db8:1:2:3:4:5:6"), "2001:db8:1:2::");
}

TEST(Site, GivesAJoinLinkOnlyWhereOthersCanUseIt) {
  const auto link = [](const Site& site, const Headers& headers) {
    return site.join_link(request_with(headers));
  };
  const auto found = [](const std::string& url) {
    return R"({"url":")" + url + R"(","reason":null})";
  };
  const Site local = site_on("127.0.0.1");
  EXPECT_EQ(link(local, {{"Host", "localhost:8080"}}), R"({"url":null,"reason":"loopback"})");
  EXPECT_EQ(link(local, {{"Host", "127.0.0.1:8080"}, {"Referer", "https://a.net/p/screen?x=1"}}),
            found("https://a.net/p/"));
  EXPECT_EQ(link(site_on("0.0.0.0"), {{"Host", "192.168.1.5:9000"},
                                      {"Origin", "https://b.net"},
                                      {"Referer", "https://b.net/"}}),
            found("http://192.168.1.5:9000/"));
  EXPECT_EQ(link(site_on("127.0.0.1", {.public_url = "https://a.net/p"}), {}),
            found("https://a.net/p/"));

  setenv("container", "oci", 1);
  EXPECT_EQ(link(site_on("0.0.0.0"), {{"Host", "localhost:8080"}}),
            R"({"url":null,"reason":"container"})");
  unsetenv("container");
}

}  // namespace
}  // namespace ballworld::server::net
