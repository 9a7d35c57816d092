#include <CLI/CLI.hpp>

#include <csignal>
#include <cstdlib>
#include <exception>
#include <iostream>

#include "clients/load/swarm.hpp"
#include "server/net/descriptors.hpp"

namespace {

constexpr int kUsageStatus = 2;
constexpr unsigned kMaxConnections = 1'000'000;

constexpr const char* kExamples = R"(Examples:
  ballworld-load --players 200 --viewers 0 --enter --seconds 0    rehearse an event
  ballworld-load --viewers 5000 --drops 30 --spawns 200           measure a server

It exits with 1 if a bot never joined, or the checkers could not decode or disagreed.)";

volatile std::sig_atomic_t interrupted = 0;

}  // namespace

int main(int argc, char** argv) {
  ballworld::load::Options options;
  bool json = false;
  CLI::App app{"A swarm of viewers and players for your ballworld server.", "ballworld-load"};
  app.footer(kExamples);
  app.option_defaults()->always_capture_default();
  const auto add_count = [&](const char* name, unsigned& value, const char* help) {
    app.add_option(name, value, help)->check(CLI::Range(0U, kMaxConnections).description(""));
  };
  const auto add_amount = [&](const char* name, double& value, const char* help) {
    app.add_option(name, value, help)->check(CLI::Range(0.0, 1e6).description(""));
  };
  app.add_option("url", options.url, "The server's link, without TLS");
  add_count("--viewers", options.viewers, "Connections that only watch");
  add_count("--players", options.players, "Connections that also send commands");
  add_count("--checkers", options.checkers, "How many of them decode and compare snapshots");
  add_amount("--drops", options.drops, "Drops a second, by all players together");
  add_amount("--spawns", options.spawns, "Spawns a second, by all players together");
  add_amount("--churn", options.churn, "Connections a second that leave and come back");
  add_amount("--join-rate", options.join_rate, "Connections opened a second; 0 for all at once");
  add_amount("--seconds", options.seconds, "How long to measure; 0 for until Ctrl-C");
  add_amount("--warmup", options.warmup_seconds, "Seconds of play before measuring");
  app.add_option("--zones", options.zones, "The zones to watch; by default all")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->default_str("");
  app.add_option("--events", options.events, "The events to take")
      ->check(CLI::IsMember({"all", "mine", "none"}));
  app.add_option("--player-snapshots", options.player_snapshots, "The snapshots that players take")
      ->check(CLI::IsMember({"binary", "none"}));
  app.add_flag("--enter", options.enter_raffles, "Players enter each raffle that opens");
  app.add_flag("--json", json, "Print the report as JSON");

  try {
    app.parse(argc, argv);
    ballworld::server::net::raise_descriptor_limit();
    for (const int number : {SIGINT, SIGTERM}) {
      std::signal(number, [](int /*number*/) { interrupted = 1; });
    }
    const auto report = ballworld::load::run_swarm(options, [] { return interrupted != 0; });
    std::cout << (json ? report.json() : report.text()) << '\n';
    return report.passed() ? EXIT_SUCCESS : EXIT_FAILURE;
  } catch (const CLI::Success& help) {
    return app.exit(help);
  } catch (const std::exception& error) {
    std::cerr << "ballworld-load: " << error.what() << '\n';
    return kUsageStatus;
  }
}
