#include "tests/server/game/rig.hpp"

#include <gtest/gtest.h>
#include <spdlog/spdlog.h>

#include <cstdlib>

#include "protocol/scene_json.hpp"
#include "server/scenes/built_in.hpp"

namespace ballworld::server::game {

Rig::Rig(const std::string& scene, std::uint64_t seed) : seed_(seed) {
  spdlog::set_level(spdlog::level::off);
  std::string pattern = std::filesystem::temp_directory_path() / "ballworld-XXXXXX";
  folder = mkdtemp(pattern.data());
  if (!scene.empty()) start(scene);
}

Rig::~Rig() {
  close();
  std::filesystem::remove_all(folder);
}

void Rig::start(const std::string& scene) {
  AuthorityOptions options{.data = folder, .seed = seed_, .host_token = kHost, .errands = errands};
  if (!scene.empty()) {
    auto parsed = scene.starts_with('{') ? protocol::parse_scene(scene) : built_in_scene(scene);
    if (!parsed) throw std::invalid_argument(parsed.error().message);
    options.scene = std::move(*parsed);
  }
  authority = std::make_unique<Authority>(std::move(options), now_);
  authority->feed().listen([this](const UpdatePtr& update) { hear(update); });
  desk_ = authority->open_desk();
  authority->commit();
  run();
}

void Rig::close() {
  desk_ = nullptr;
  authority.reset();
}

void Rig::stop() {
  authority->stop(now_);
  authority->commit();
  close();
}

void Rig::hear(const UpdatePtr& update) {
  latest = update;
  if (!update->zones.empty()) shown = update->zones;
  for (const Reply& reply : update->replies) {
    EXPECT_TRUE(replies.emplace(reply.route.ticket, Json::parse(reply.text)).second)
        << "a second reply: " << reply.text;
  }
  for (const Event& event : update->events) events.push_back(Json::parse(event.json));
  if (on_update) on_update(*update);
}

void Rig::turn(std::uint64_t mark) {
  now_.seconds += 1.0 / sim::kTicksPerSecond;
  now_.unix_ms += 1'000 / sim::kTicksPerSecond;
  authority->turn(now_, [&] { return TickStats{.skipped_ticks = mark}; });
}

void Rig::run(int turns) {
  for (; turns > 0; --turns) {
    turn();
    authority->commit();
  }
}

void Rig::run_until_landed() {
  for (int seconds = 0; drops_in_play() > 0; ++seconds) {
    if (seconds == 600) throw std::runtime_error("drops never landed");
    for (int turns = 0; turns < sim::kTicksPerSecond / 2; ++turns) turn();
    authority->commit();
  }
}

std::uint64_t Rig::send(const std::string& token, const Json& command, const std::string& address) {
  const std::uint64_t ticket = ++tickets_;
  const auto message = protocol::parse_client_message(command.dump());
  const auto refusal = authority->commands().submit(
      {.route = {.ticket = ticket}, .token = token, .address = address, .message = message});
  if (refusal) replies[ticket] = {{"code", protocol::name_of(refusal->code)}};
  return ticket;
}

Json Rig::command(const std::string& token, const Json& command, const std::string& address) {
  const std::uint64_t ticket = send(token, command, address);
  for (int turns = 0; turns < 600 && !replies.contains(ticket); ++turns) run();
  return replies.at(ticket);
}

std::string Rig::outcome(const std::string& token, const Json& command) {
  return outcome_of(this->command(token, command));
}

Json Rig::get(QueryKind kind, std::map<std::string, std::string> parameters) {
  const auto answer = ask({.kind = kind, .token = kHost, .parameters = std::move(parameters)});
  if (!answer) throw std::runtime_error(answer.error().message);
  return Json::parse(answer->body);
}

Greeting Rig::hello(Json fields) {
  fields["type"] = "hello";
  fields["protocol"] = 1;
  const auto answer = ask({.kind = QueryKind::hello, .body = fields.dump()});
  if (!answer) throw std::runtime_error(answer.error().message);
  return *answer->greeting;
}

Json Rig::results() {
  Json all = Json::array();
  for (Json page = {{"next", 0}, {"more", true}}; page["more"];) {
    page = get(QueryKind::results, {{"after", page["next"].dump()}});
    all.insert(all.end(), page["results"].begin(), page["results"].end());
  }
  return all;
}

std::size_t Rig::drops_in_play() const {
  const sim::World& world = authority->world();
  std::size_t drops = 0;
  for (std::size_t zone = 0; zone < world.scene().zones.size(); ++zone) {
    drops += world.drops_in_play(zone);
  }
  return drops;
}

SQLite::Database Rig::open_database() const {
  return {(folder / "ballworld.db").string(), SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE};
}

}  // namespace ballworld::server::game
