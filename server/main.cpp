#include <CLI/CLI.hpp>

#include <charconv>
#include <cstdlib>
#include <exception>
#include <functional>
#include <iostream>
#include <string>

#include "server/logging.hpp"
#include "server/subcommands.hpp"
#include "server/usage_error.hpp"

namespace ballworld::server {
namespace {

constexpr int kUsageStatus = 2;
constexpr unsigned kMaxThreads = 256;

constexpr const char* kExamples = R"(Examples:
  ballworld serve                              the arcade, for this machine
  ballworld serve --listen 0.0.0.0:8080        open it to the room
  ballworld serve --scene galton               a probability lesson
  ballworld odds plinko --x 100                each slot's chance
  ballworld simulate storm --ticks 600         a timing and a state hash
  ballworld verify raffle-1.json               check a raffle's record

Run `ballworld SUBCOMMAND --help` for its options.)";

/// What the chosen subcommand will run, once all options are read.
using Run = std::function<int()>;

/// Adds an option that can also be set as BALLWORLD_NAME.
template <typename Value>
CLI::Option* add_setting(CLI::App& command, const std::string& name, Value& value,
                         const std::string& kind, const std::string& help) {
  std::string variable = "BALLWORLD_";
  for (const char letter : name) {
    variable += letter == '-' ? '_' : static_cast<char>(std::toupper(letter));
  }
  return command.add_option("--" + name, value, help)->envname(variable)->type_name(kind);
}

/// CLI11 would wrap a negative number round to a huge one, and cut a huge one short.
CLI::Validator whole_number() {
  return {[](const std::string& text) {
            std::uint64_t number = 0;
            const char* end = text.data() + text.size();
            const auto [rest, error] = std::from_chars(text.data(), end, number);
            if (error == std::errc() && rest == end) return std::string();
            return "'" + text + "' is not a whole number from 0 to 2^64 - 1";
          },
          ""};
}

/// CLI11 2.4 passes over a variable whose value fails its option's check.
void refuse_bad_variables(CLI::App& command) {
  for (CLI::Option* option : command.get_options()) {
    const char* value = std::getenv(option->get_envname().c_str());
    if (option->empty() && value != nullptr && *value != '\0') {
      option->add_result(std::string(value))->run_callback();
    }
  }
}

std::string default_data_folder() {
  if (const char* data = std::getenv("XDG_DATA_HOME"); data != nullptr && data[0] == '/') {
    return std::string(data) + "/ballworld";
  }
  const char* home = std::getenv("HOME");
  return std::string(home != nullptr ? home : ".") + "/.local/share/ballworld";
}

void add_data(CLI::App& command, std::string& data) {
  data = default_data_folder();
  add_setting(command, "data", data, "DIR", "The data folder")->capture_default_str();
}

void add_listen(CLI::App& command, std::string& listen) {
  add_setting(command, "listen", listen, "HOST:PORT", "The server's address")
      ->capture_default_str();
}

void add_gateway(CLI::App& command, GatewayOptions& options) {
  add_listen(command, options.listen);
  add_setting(command, "public-url", options.public_url, "URL", "The link that others join by");
  add_setting(command, "allow-origin", options.allowed_origins, "ORIGIN",
              "Other sites whose pages may connect, or *")
      ->delimiter(',');
  add_setting(command, "trust-proxy", options.trusted_proxies, "ADDRESS[/BITS]",
              "Proxies on other machines whose X-Forwarded-For is true")
      ->delimiter(',');
  add_setting(command, "max-viewers", options.max_viewers, "N", "The most WebSocket clients")
      ->check(whole_number())
      ->capture_default_str();
  add_setting(command, "net-threads", options.threads, "N",
              "Threads for sockets; by default one a core, up to 8")
      ->check(whole_number());
}

CLI::Option* add_nats(CLI::App& command, NatsOptions& options) {
  auto* url = add_setting(command, "nats", options.url, "URL", "The NATS server");
  add_setting(command, "nats-subject", options.subject, "NAME", "One for each world on a NATS")
      ->capture_default_str();
  add_setting(command, "nats-credentials", options.credentials_file, "FILE", "A .creds file");
  add_setting(command, "nats-ca", options.ca_file, "FILE", "Who signed NATS's certificate");
  add_setting(command, "nats-cert", options.certificate_file, "FILE", "A client certificate");
  add_setting(command, "nats-key", options.key_file, "FILE", "That certificate's key");
  return url;
}

void add_logging(CLI::App& command, LogOptions& options) {
  add_setting(command, "log-level", options.level, "LEVEL", "The least that is logged")
      ->check(CLI::IsMember({"debug", "info", "warn", "error", "off"}, CLI::ignore_case))
      ->capture_default_str();
  add_setting(command, "log-format", options.format, "FORMAT", "How log lines are written")
      ->check(CLI::IsMember({"text", "json"}, CLI::ignore_case))
      ->capture_default_str();
}

/// Adds a subcommand, and returns it with the options that `function` will get.
template <typename Options>
std::pair<CLI::App&, Options&> add_subcommand(CLI::App& app, Run& run, const std::string& name,
                                              const std::string& help,
                                              int (*function)(const Options&)) {
  auto options = std::make_shared<Options>();
  CLI::App* command = app.add_subcommand(name, help);
  command->footer("");
  command->callback([&run, options, function] { run = [=] { return function(*options); }; });
  return {*command, *options};
}

void add_serve(CLI::App& app, Run& run, LogOptions& logging) {
  auto [command, options] = add_subcommand(app, run, "serve", "Run a world and serve it", serve);
  add_setting(command, "scene", options.scene, "NAME|FILE", "The scene; at first, arcade");
  add_data(command, options.data);
  add_setting(command, "seed", options.seed, "N", "A new world's seed; secret unless given")
      ->check(whole_number());
  add_setting(command, "threads", options.threads, "N", "Physics threads; 0 for every core")
      ->check(CLI::Range(0U, kMaxThreads));
  add_setting(command, "host-token", options.host_token, "TEXT", "In place of the stored one");
  add_setting(command, "snapshot-rate", options.snapshot_rate, "HZ", "Snapshots a second")
      ->check(CLI::IsMember({1, 2, 3, 4, 5, 6, 10, 12, 15, 20, 30, 60}))
      ->capture_default_str();
  add_gateway(command, options.gateway);
  add_nats(command, options.nats);
  add_logging(command, logging);
}

void add_edge(CLI::App& app, Run& run, LogOptions& logging) {
  auto [command, options] = add_subcommand(app, run, "edge", "Serve a world from NATS", edge);
  add_nats(command, options.nats)->required();
  add_gateway(command, options.gateway);
  add_logging(command, logging);
}

template <typename Options>
void add_scene_and_seed(CLI::App& command, Options& options) {
  command.add_option("scene", options.scene, "A built-in scene or a scene file")
      ->type_name("NAME|FILE")
      ->required();
  command.add_option("--seed", options.seed, "The seed")
      ->check(whole_number())
      ->capture_default_str();
}

void add_simulate(CLI::App& app, Run& run) {
  auto [command, options] =
      add_subcommand(app, run, "simulate", "Step a scene and print its state", simulate);
  add_scene_and_seed(command, options);
  command.add_option("--ticks", options.ticks, "Timed ticks")->check(whole_number())->required();
  command.add_option("--warmup", options.warmup, "Ticks before those")->check(whole_number());
  command.add_option("--threads", options.threads, "Physics threads; 0 for every core")
      ->check(CLI::Range(0U, kMaxThreads));
  command.add_flag("--no-simd", options.no_simd, "Use no vector instructions");
  command.add_flag("--balls", options.balls, "Print every ball");
}

void add_odds(CLI::App& app, Run& run) {
  auto [command, options] = add_subcommand(app, run, "odds", "Measure each slot's chance", odds);
  add_scene_and_seed(command, options);
  command.add_option("--drops", options.drops, "Balls to drop, each alone")
      ->check(whole_number())
      ->capture_default_str();
  command.add_option("--x", options.x, "Where they enter; the centre unless given");
  command.add_flag("--json", options.json, "Print JSON");
}

void add_verify(CLI::App& app, Run& run) {
  auto [command, options] = add_subcommand(app, run, "verify", "Check a raffle's record", verify);
  command.add_option("file", options.file, "The record")->type_name("FILE")->required();
  command.add_option("--expect", options.expect, "The hash shown when entries closed")
      ->type_name("HASH");
}

void add_host_link(CLI::App& app, Run& run) {
  auto [command, data] =
      add_subcommand(app, run, "host-link", "Print the private host link", host_link);
  add_data(command, data);
}

void add_backup(CLI::App& app, Run& run) {
  auto [command, options] =
      add_subcommand(app, run, "backup", "Copy a data folder, even while it is in use", backup);
  command.add_option("folder", options.to, "A new data folder")->type_name("DIR")->required();
  add_data(command, options.data);
}

void add_health(CLI::App& app, Run& run) {
  auto [command, listen] =
      add_subcommand(app, run, "health", "Exit with 0 if the server is well", health);
  listen = GatewayOptions{}.listen;
  add_listen(command, listen);
}

int run_program(int argc, char** argv) {
  CLI::App app{"A shared ball world, streamed to many browsers.", "ballworld"};
  app.set_version_flag("--version", "ballworld " BALLWORLD_VERSION);
  app.require_subcommand(0, 1);
  app.footer(kExamples);

  Run run;
  LogOptions logging;
  add_serve(app, run, logging);
  add_edge(app, run, logging);
  add_simulate(app, run);
  add_odds(app, run);
  add_verify(app, run);
  add_host_link(app, run);
  add_backup(app, run);
  add_health(app, run);

  try {
    app.parse(argc, argv);
    for (CLI::App* command : app.get_subcommands()) refuse_bad_variables(*command);
  } catch (const CLI::Success& help) {
    return app.exit(help);
  } catch (const CLI::ParseError& error) {
    throw UsageError(error.what());
  }
  if (!run) {
    throw UsageError("a subcommand is needed, such as serve; see ballworld --help");
  }
  start_logging(logging);
  return run();
}

}  // namespace
}  // namespace ballworld::server

int main(int argc, char** argv) {
  namespace server = ballworld::server;
  try {
    return server::run_program(argc, argv);
  } catch (const server::UsageError& error) {
    std::cerr << "ballworld: " << error.what() << '\n';
    return server::kUsageStatus;
  } catch (const std::exception& error) {
    std::cerr << "ballworld: " << error.what() << '\n';
    return EXIT_FAILURE;
  }
}
