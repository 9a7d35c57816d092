#include <spdlog/spdlog.h>
#include <unistd.h>

#include <algorithm>
#include <cctype>
#include <csignal>
#include <cstdlib>
#include <iostream>

#include "server/game/runner.hpp"
#include "server/input_files.hpp"
#include "server/relay/publisher.hpp"
#include "server/stop_signal.hpp"
#include "server/subcommands.hpp"
#include "server/threads/workers.hpp"
#include "server/usage_error.hpp"

namespace ballworld::server {
namespace {

/// It must fit in a hello, and come through an Authorization header unchanged.
void check_host_token(const std::string& token) {
  if (token.empty() || token.size() > protocol::kMaxTokenBytes || token.starts_with(' ') ||
      token.ends_with(' ') ||
      !std::ranges::all_of(token, [](unsigned char byte) { return std::isprint(byte) != 0; })) {
    throw UsageError("--host-token must be 1 to " + std::to_string(protocol::kMaxTokenBytes) +
                     " printable ASCII characters, with no space at either end");
  }
}

/// Output that is not a terminal is likely to be kept, so it never gets the host's token.
void print_links(const std::string& url, const std::string& host_link) {
  std::cout << "ballworld is running at " << url << '\n' << std::flush;
  if (isatty(STDOUT_FILENO) != 0) {
    std::cout << "Host it, and keep this link private: " << host_link << '\n' << std::flush;
  } else {
    spdlog::info("for the private host link, run `ballworld host-link` on this data folder");
  }
}

}  // namespace

int serve(const ServeOptions& options) {
  const StopSignal stop_signal;
  std::signal(SIGXFSZ, SIG_IGN);  // a limit on file size is then a full disk like any other
  if (options.host_token) check_host_token(*options.host_token);
  auto scene = options.scene ? std::optional(load_scene(*options.scene)) : std::nullopt;
  Gateway gateway(options.gateway);
  std::optional<relay::Publisher> publisher;
  if (!options.nats.url.empty()) publisher.emplace(options.nats);
  const auto workers = make_workers(options.threads);
  const std::string& public_url = options.gateway.public_url;
  game::Authority authority({.data = options.data,
                             .scene = std::move(scene),
                             .seed = options.seed,
                             .host_token = options.host_token,
                             .url = public_url.empty() ? gateway.url() : public_url,
                             .snapshot_rate = options.snapshot_rate,
                             .engine = {.workers = workers.get()}},
                            game::real_time());
  game::Runner runner(authority);

  gateway.start(runner.ports());
  if (publisher) publisher->start(runner.ports());
  runner.start();
  print_links(gateway.url(), authority.host_link());

  stop_signal.wait();
  spdlog::info("stopping");
  runner.stop();
  if (publisher) publisher->stop();
  gateway.stop();
  return EXIT_SUCCESS;
}

}  // namespace ballworld::server
