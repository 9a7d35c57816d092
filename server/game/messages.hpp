#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "protocol/text.hpp"
#include "server/game/turn.hpp"
#include "server/store/reader.hpp"

// The JSON that the game sends, which clients/js/src/messages.ts describes.
namespace ballworld::server::game {

using protocol::json_string;

/// ISO 8601, in UTC.
std::string iso_time(std::int64_t unix_ms);

/// A JSON list of what `write` makes of each item.
template <typename Items, typename Write>
std::string json_list(const Items& items, Write write) {
  std::string out = "[";
  for (const auto& item : items) {
    if (out.size() > 1) out += ',';
    out += write(item);
  }
  return out += ']';
}

/// The scene as viewers get it. A raffle's board stands in the place of the zone of its name.
SharedText describe_stage(sim::Scene scene, const sim::ZoneSpec* raffle_board = nullptr);
std::string ack_message(const std::optional<std::string>& id, const store::Ack& ack);
/// `hold` is why the store cannot keep up, if it cannot.
std::string status_message(const View& view, const std::optional<std::string>& hold);
std::string limits_json();
std::string card_json(const PlayerCard& card);
std::string player_json(const store::PlayerRow& row, const store::ScoreRow& score,
                        std::string_view role);
/// `fields` are any more, each with a comma before it.
std::string standing_json(const store::Standing& standing, std::string_view fields = {});
std::string leaderboard_json(std::span<const store::Standing> leaders);
std::string zones_json(const View& view);
std::string landed_json(const store::ResultRow& result);

}  // namespace ballworld::server::game
