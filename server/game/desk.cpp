#include "server/game/desk.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "ballworld/sim/odds.hpp"
#include "protocol/scene_json.hpp"
#include "server/game/messages.hpp"
#include "server/game/refusals.hpp"
#include "server/scenes/built_in.hpp"

namespace ballworld::server::game {
namespace {

constexpr std::size_t kLeadersInState = 100;
constexpr std::size_t kMaxListedRaffles = 200;
constexpr std::size_t kMaxKeptOdds = 1'000;
/// Drops times rows: 20,000 drops on the built-in board, and fewer on one that takes longer.
constexpr std::uint64_t kOddsWork = 160'000;

template <typename Number>
std::optional<Number> parameter(const Query& query, const std::string& name, const char* kind) {
  const auto found = query.parameters.find(name);
  if (found == query.parameters.end() || found->second.empty()) return std::nullopt;
  const std::string& text = found->second;
  Number value{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size() || !std::isfinite(value)) {
    throw Error{ErrorCode::bad_request, name + ": must be " + kind, name};
  }
  return value;
}

bool is_for_host(QueryKind kind) {
  return kind == QueryKind::authorize || kind == QueryKind::results_csv ||
         kind == QueryKind::players || kind == QueryKind::raffle_codes ||
         kind == QueryKind::check_scene;
}

const std::string& built_in_scenes_json() {
  static const std::string json =
      R"({"scenes":)" +
      json_list(built_in_scenes(),
                [](const BuiltInScene& each) {
                  return fmt::format(R"({{"name":{},"scene":{}}})", json_string(each.name),
                                     protocol::write_scene(built_in_scene(each.name).value()));
                }) +
      '}';
  return json;
}

}  // namespace

std::optional<std::uint64_t> Desk::number(const Query& query, const std::string& name) {
  const auto value = parameter<std::uint64_t>(query, name, "a whole number");
  if (!value) return std::nullopt;
  return std::min<std::uint64_t>(*value, INT64_MAX);  // SQLite's integers are signed
}

protocol::Result<Answer> Desk::answer(const Query& query) {
  if (is_for_host(query.kind) && !tokens_.is_host(query.token)) return std::unexpected(host_only());
  if (query.kind == QueryKind::presence) {
    presences_.report(query.presence);
    return Answer{};
  }
  const auto view = feed_.view();
  if (!view) return std::unexpected(Error{ErrorCode::unavailable, "the server is starting"});
  try {
    return route(query, *view);
  } catch (const Error& error) {
    return std::unexpected(error);
  } catch (const std::exception& error) {
    return std::unexpected(unreadable(error));
  }
}

Desk::Answered Desk::route(const Query& query, const View& view) {
  switch (query.kind) {
    case QueryKind::hello: {
      const auto message = protocol::parse_client_message(query.body);
      if (!message.action) return std::unexpected(message.action.error());
      const auto* hello = std::get_if<protocol::Hello>(&*message.action);
      if (hello == nullptr)
        return std::unexpected(Error{ErrorCode::bad_request, "type: say hello first", "type"});
      return greet(*hello, view);
    }
    case QueryKind::new_player:
      return new_player(query, view);
    case QueryKind::players:
      return players(view);
    case QueryKind::state:
      return state(view);
    case QueryKind::events:
      return events(query);
    case QueryKind::results:
      return results(query, view);
    case QueryKind::results_csv:
      return results_csv(query, view);
    case QueryKind::rounds:
      return rounds(view);
    case QueryKind::raffles:
      return Answer{fmt::format(R"({{"raffles":[{}]}})",
                                fmt::join(reader_.raffle_summaries(kMaxListedRaffles), ","))};
    case QueryKind::raffle_record:
    case QueryKind::raffle_codes:
      return raffle(query);
    case QueryKind::odds:
      return odds(query, view);
    case QueryKind::scenes:
      return Answer{built_in_scenes_json()};
    case QueryKind::check_scene: {
      const auto scene = protocol::parse_scene(query.body);
      if (!scene) return std::unexpected(scene.error());
      return Answer{protocol::describe_scene(*scene)};
    }
    case QueryKind::authorize:
    case QueryKind::presence:
      break;
  }
  return Answer{};
}

Desk::Answered Desk::state(const View& view) {
  return Answer{fmt::format(R"({{"tick":{},"round":{},"viewers":{},"zones":{},"leaderboard":{}}})",
                            view.tick, view.round, presences_.viewers(), zones_json(view),
                            leaderboard_json(reader_.leaders(view.round, kLeadersInState)))};
}

Desk::Answered Desk::odds(const Query& query, const View& view) {
  const auto name = query.parameters.find("zone");
  const auto& zones = view.stage.scene->zones;
  const auto zone = std::ranges::find_if(zones, [&](const sim::ZoneSpec& each) {
    return sim::takes_drops(each) && (name == query.parameters.end() || name->second == each.name);
  });
  if (zone == zones.end()) {
    return std::unexpected(
        Error{ErrorCode::not_found, "zone: the scene has no such board", "zone"});
  }
  // Whole units, so that a room of phones shares its measurements.
  auto x = parameter<float>(query, "x", "a number");
  if (x && (*x < 0 || *x > zone->width)) {
    return std::unexpected(
        Error{ErrorCode::bad_request, fmt::format("x: must be 0 to {}", zone->width), "x"});
  }
  if (x) x = std::min(std::round(*x), zone->width);
  if (!zone->board || zone->board->aim != sim::Aim::free) x.reset();

  if (odds_scene_ != view.stage.scene || odds_.size() >= kMaxKeptOdds) odds_.clear();
  odds_scene_ = view.stage.scene;
  std::string& json = odds_[{zone - zones.begin(), x}];
  if (json.empty()) {
    const int rows = std::max(zone->board ? zone->board->rows : 0, sim::BoardSpec{}.rows);
    const sim::Odds measured = sim::measure_odds(*zone, {.drops = kOddsWork / rows, .x = x});
    json = fmt::format(R"({{"zone":{},"x":{},"drops":{},"slots":[{}]}})", json_string(zone->name),
                       measured.x ? fmt::to_string(*measured.x) : "null", measured.drops,
                       fmt::join(measured.slots, ","));
  }
  return Answer{json};
}

}  // namespace ballworld::server::game
