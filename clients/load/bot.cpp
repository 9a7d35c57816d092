#include "clients/load/bot.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include <algorithm>
#include <utility>

#include "protocol/commands.hpp"

namespace ballworld::load {
namespace {

using nlohmann::json;

constexpr double kTopSpawnSpeed = 200;

void learn_scene(const json& scene, Field& field) {
  field.boards.clear();
  field.open_zones.clear();
  for (const json& zone : scene.at("zones")) {
    const std::string name = zone.at("name").dump();
    if (const json mouth = zone.at("geometry").value("mouth", json()); mouth.is_object()) {
      field.boards.push_back({name, mouth.at("left"), mouth.at("right")});
    } else {
      field.open_zones.push_back({name, 0, zone.at("width"), zone.at("height")});
    }
  }
}

double between(double low, double high, Field& field) {
  return std::uniform_real_distribution(low, high)(field.random);
}

}  // namespace

void Bot::connect(Time now) {
  const Options& options = field_.options;
  json hello{{"type", "hello"}, {"protocol", protocol::kProtocolVersion}};
  hello["events"] = options.events;
  if (!options.zones.empty()) {
    hello["zones"] = options.zones;
  }
  if (plays_ && !checks_) {
    hello["snapshots"] = options.player_snapshots;
  }
  if (!token_.empty()) {
    hello["token"] = token_;
  } else if (plays_) {
    hello["name"] = fmt::format("Bot {}", number_ + 1);
  }
  socket_ = std::make_unique<Socket>(field_.server, field_.epoll, number_, hello.dump());
  checker_ = checks_ ? std::make_unique<Checker>() : nullptr;
  connecting_since_ = now;
}

void Bot::disconnect() {
  field_.connected -= std::exchange(welcomed_, false) ? 1 : 0;
  socket_.reset();
  last_snapshot_.reset();
}

std::optional<std::string> Bot::on_ready(std::uint32_t events) {
  if (!socket_) {
    return std::nullopt;
  }
  const auto bytes = socket_->on_ready(events, [this](std::string_view payload, bool binary) {
    binary ? on_snapshot(payload, Clock::now()) : on_text(payload, Clock::now());
  });
  if (bytes) {
    field_.report.measured.bytes += *bytes;
    return std::nullopt;
  }
  std::string fault = socket_->fault();
  kicked_ = fault.ends_with("4001");
  if (welcomed_) {
    ++field_.report.measured.lost_connections;
  }
  disconnect();
  return fault;
}

void Bot::on_snapshot(std::string_view message, Time now) {
  Figures& figures = field_.report.measured;
  ++figures.snapshots;
  if (const auto last = std::exchange(last_snapshot_, now)) {
    figures.snapshot_gap.add(now - *last);
  }
  if (checker_) {
    field_.witness.on_snapshot(*checker_, message, now);
  }
}

void Bot::on_text(std::string_view text, Time now) {
  // Thousands of bots get the same long messages, so each is parsed only by those who need it.
  if (!plays_ && text.starts_with(R"({"type":"welcome")")) {
    on_welcome(now);
    return;
  }
  if ((!plays_ && welcomed_) || text.starts_with(R"({"type":"totals")")) {
    return;
  }
  const json message = json::parse(text);
  const std::string type = message.at("type");
  Report& report = field_.report;
  if (message.contains("scene")) {
    learn_scene(message["scene"], field_);
  }
  if (type == "welcome") {
    token_ = message.at("token");
    player_ = message.at("player").at("id");
    on_welcome(now);
  } else if (type == "events") {
    report.measured.landings += std::ranges::count_if(
        message.at("events"), [&](const json& event) { return event.at("player") == player_; });
  } else if (type == "error") {
    ++report.measured.refusals[message.at("code")];
    pending_.erase(message.value("id", ""));
  } else if (type == "ack") {
    if (const auto asked = pending_.extract(message.value("id", ""))) {
      report.measured.ack.add(now - asked.mapped().sent);
      report.raffle_entries += asked.mapped().is_entry ? 1 : 0;
      for (const json& ball : message.value("balls", json::array())) {
        field_.witness.on_ack(ball, asked.mapped().sent);
      }
    }
  } else if (type == "raffle" && field_.options.enter_raffles) {
    const json& raffle = message.at("raffle");
    if (raffle.is_object() && raffle.at("phase") == "open" && raffle.at("entry") == "open" &&
        std::exchange(entered_raffle_, raffle.at("id").get<std::uint64_t>()) != raffle.at("id")) {
      command(R"("type":"enter")", now, true);
    }
  }
}

void Bot::on_welcome(Time now) {
  welcomed_ = true;
  ++field_.connected;
  field_.report.joined += std::exchange(ever_welcomed_, true) ? 0 : 1;
  field_.report.join.add(now - connecting_since_);
  for (const auto& [id, asked] : pending_) {
    socket_->send(asked.text);
  }
}

void Bot::drop(Time now) {
  if (!field_.boards.empty()) {
    const Area& area = field_.boards[field_.random() % field_.boards.size()];
    command(fmt::format(R"("type":"drop","zone":{},"x":{:.1f})", area.zone,
                        between(area.left, area.right, field_)),
            now);
  }
}

void Bot::spawn(Time now) {
  if (!field_.open_zones.empty()) {
    const Area& area = field_.open_zones[field_.random() % field_.open_zones.size()];
    command(fmt::format(R"("type":"spawn","zone":{},"x":{:.0f},"y":{:.0f},"vx":{:.0f},"vy":{:.0f})",
                        area.zone, between(area.left, area.right, field_),
                        between(0, area.height, field_),
                        between(-kTopSpawnSpeed, kTopSpawnSpeed, field_),
                        between(-kTopSpawnSpeed, kTopSpawnSpeed, field_)),
            now);
  }
}

void Bot::command(const std::string& fields, Time now, bool is_entry) {
  if (!welcomed_) {
    return;
  }
  const std::string id = std::to_string(++last_id_);
  const std::string text = fmt::format(R"({{{},"id":"{}"}})", fields, id);
  socket_->send(text);
  pending_.emplace(id, Pending{text, now, is_entry});
  ++field_.report.measured.commands;
}

}  // namespace ballworld::load
