#include "server/game/messages.hpp"

#include <fmt/compile.h>
#include <fmt/format.h>

#include <chrono>

#include "protocol/scene_json.hpp"
#include "protocol/text.hpp"
#include "server/game/limits.hpp"

namespace ballworld::server::game {
namespace {

std::string card_fields(PlayerId id, std::string_view name, sim::Color color) {
  return fmt::format(R"("id":{},"name":{},"color":"{}")", id, json_string(name),
                     protocol::write_color(color));
}

}  // namespace

std::string iso_time(std::int64_t unix_ms) {
  namespace chrono = std::chrono;
  const chrono::sys_time<chrono::milliseconds> time{chrono::milliseconds(unix_ms)};
  const auto day = chrono::floor<chrono::days>(time);
  const chrono::year_month_day date(day);
  const chrono::hh_mm_ss clock(time - day);
  return fmt::format(FMT_COMPILE("{:04}-{:02}-{:02}T{:02}:{:02}:{:02}.{:03}Z"), int{date.year()},
                     unsigned{date.month()}, unsigned{date.day()}, clock.hours().count(),
                     clock.minutes().count(), clock.seconds().count(), clock.subseconds().count());
}

SharedText describe_stage(sim::Scene scene, const sim::ZoneSpec* raffle_board) {
  for (sim::ZoneSpec& zone : scene.zones) {
    if (raffle_board != nullptr && raffle_board->name == zone.name) zone = *raffle_board;
  }
  return std::make_shared<const std::string>(protocol::describe_scene(scene));
}

std::string ack_message(const std::optional<std::string>& id, const store::Ack& ack) {
  std::string out = R"({"type":"ack")";
  if (id) out += R"(,"id":)" + json_string(*id);
  out += R"(,"tick":)" + std::to_string(ack.tick) + R"(,"balls":[)";
  for (std::uint32_t index = 0; index < ack.balls; ++index) {
    if (index > 0) out += ',';
    out += std::to_string(ack.first_ball + index);
  }
  out += ']';
  if (ack.fields) out += *ack.fields;
  return out += '}';
}

std::string status_message(const View& view, const std::optional<std::string>& hold) {
  const store::Settings& settings = view.settings;
  return fmt::format(
      R"({{"type":"status","round":{},"paused":{},"speed":{},"locked":{},"joining":{},)"
      R"("drops_per_player":{},"drop_count":{},"hold":{}}})",
      view.round, settings.paused, settings.speed, settings.locked, settings.join_cutoff == 0,
      settings.drops_per_player, settings.drop_count,
      hold ? fmt::format(R"({{"code":"storage","message":{}}})", json_string(*hold)) : "null");
}

std::string limits_json() {
  return fmt::format(R"({{"commands_per_second":{},"command_burst":{},"id_window_seconds":{},)"
                     R"("drops_in_play":{},"spawned_balls":{},"spawn_count":{}}})",
                     kPlayerCommandRate.per_second, kPlayerCommandRate.burst, kIdWindowSeconds,
                     kMaxDropsInPlayPerPlayer, kMaxSpawnedPerPlayer, kMaxSpawnCount);
}

std::string card_json(const PlayerCard& card) {
  return '{' + card_fields(card.id, card.name, card.color) + '}';
}

std::string player_json(const store::PlayerRow& row, const store::ScoreRow& score,
                        std::string_view role) {
  return fmt::format(R"({{{},"role":"{}","score":{},"drops":{},"round":{}{}}})",
                     card_fields(row.id, row.name, row.color), role, score.score, score.drops,
                     score.round,
                     row.entered == 0 ? "" : R"(,"entered":)" + std::to_string(row.entered));
}

std::string standing_json(const store::Standing& standing, std::string_view fields) {
  return fmt::format(R"({{{},"score":{},"drops":{}{}}})",
                     card_fields(standing.id, standing.name, standing.color), standing.score,
                     standing.drops, fields);
}

std::string leaderboard_json(std::span<const store::Standing> leaders) {
  return json_list(leaders, [](const store::Standing& leader) { return standing_json(leader); });
}

std::string zones_json(const View& view) {
  auto spec = view.stage.scene->zones.begin();
  return json_list(view.zones, [&](const ZoneTally& zone) {
    return fmt::format(R"({{"name":{},"count":{},"slots":[{}]}})", json_string((spec++)->name),
                       zone.balls, fmt::join(zone.slots, ","));
  });
}

std::string landed_json(const store::ResultRow& result) {
  return fmt::format(
      FMT_COMPILE(R"({{"seq":{},"tick":{},"kind":"landed","round":{},"time":"{}","zone":{},)"
                  R"("ball":{},"player":{},"name":{},"slot":{},"label":{},"points":{},)"
                  R"("score":{}}})"),
      result.seq, result.tick, result.round, iso_time(result.time_ms), json_string(result.zone),
      result.ball, result.player, json_string(result.name), result.slot, json_string(result.label),
      result.points, result.score);
}

}  // namespace ballworld::server::game
