#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "server/net/gateway.hpp"

// Each subcommand takes its checked options and returns the exit status, or throws `UsageError`.
namespace ballworld::server {

struct NatsOptions {
  std::string url;  // empty: no NATS
  std::string subject = "ballworld";
  std::string credentials_file;
  std::string ca_file;
  std::string certificate_file;
  std::string key_file;
};

struct ServeOptions {
  std::optional<std::string> scene;
  std::string data;
  std::optional<std::uint64_t> seed;
  unsigned threads = 0;  // 0: every core
  std::optional<std::string> host_token;
  unsigned snapshot_rate = 30;  // Hz, a divisor of 60
  GatewayOptions gateway;
  NatsOptions nats;
};
int serve(const ServeOptions& options);

struct EdgeOptions {
  GatewayOptions gateway;
  NatsOptions nats;
};
int edge(const EdgeOptions& options);

struct SimulateOptions {
  std::string scene;
  std::uint64_t ticks = 0;
  std::uint64_t warmup = 0;
  std::uint64_t seed = 1;
  unsigned threads = 0;
  bool no_simd = false;
  bool balls = false;
};
int simulate(const SimulateOptions& options);

struct OddsOptions {
  std::string scene;
  std::uint64_t drops = 100'000;
  std::optional<float> x;
  std::uint64_t seed = 1;
  bool json = false;
};
int odds(const OddsOptions& options);

struct VerifyOptions {
  std::string file;
  std::optional<std::string> expect;
};
int verify(const VerifyOptions& options);

int host_link(const std::string& data);

struct BackupOptions {
  std::string data;
  std::string to;
};
int backup(const BackupOptions& options);

/// `listen` is the server's own option.
int health(const std::string& listen);

}  // namespace ballworld::server
