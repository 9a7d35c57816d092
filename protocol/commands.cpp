#include "protocol/commands.hpp"

#include <sodium.h>

#include <array>
#include <cmath>
#include <map>
#include <nlohmann/json.hpp>

#include "protocol/message_fields.hpp"
#include "protocol/text.hpp"

namespace ballworld::protocol {
namespace {

constexpr std::uint64_t kMaxSafeInteger = (std::uint64_t{1} << 53) - 1;
constexpr std::size_t kMaxZoneChoices = 64;
constexpr std::size_t kMaxKeyBytes = 256;  // of a zone's or scene's name, a world's id or a code
constexpr std::uint32_t kMaxDropsPerPlayer = 1'000'000'000;

/// Checked on the text, since a tree of nothing but brackets is many times its size.
bool nests_too_deep(std::string_view text) {
  int depth = 0;
  bool quoted = false;
  for (std::size_t i = 0; i < text.size() && depth <= kMaxMessageDepth; ++i) {
    const char c = text[i];
    if (c == '"') {
      quoted = !quoted;
    } else if (quoted) {
      i += c == '\\' ? 1 : 0;
    } else if (c == '{' || c == '[') {
      ++depth;
    } else if (c == '}' || c == ']') {
      --depth;
    }
  }
  return depth > kMaxMessageDepth;
}

nlohmann::json parse_message_object(std::string_view text) {
  const auto refusal = [](ErrorCode code, const std::string& why) {
    return Error{code, "the message " + why};
  };
  if (text.size() > kMaxHostMessageBytes) {
    throw refusal(ErrorCode::too_large,
                  "is over " + std::to_string(kMaxHostMessageBytes) + " bytes");
  }
  if (nests_too_deep(text)) {
    throw refusal(ErrorCode::bad_request,
                  "nests deeper than " + std::to_string(kMaxMessageDepth) + " levels");
  }
  nlohmann::json object;
  try {
    object = nlohmann::json::parse(text);
  } catch (const nlohmann::json::parse_error& error) {
    // The library's own wording quotes the input, which may hold a token.
    throw refusal(ErrorCode::bad_request,
                  "is not valid JSON in UTF-8, at byte " + std::to_string(error.byte));
  } catch (const nlohmann::json::out_of_range&) {
    throw refusal(ErrorCode::bad_request, "has a number that is too large");
  }
  if (!object.is_object()) throw refusal(ErrorCode::bad_request, "must be a JSON object");
  return object;
}

template <typename T>
T required_field(std::optional<T> value, const char* key) {
  if (!value) MessageFields::refuse(key, "is missing");
  return std::move(*value);
}

std::optional<std::string> name_field(MessageFields& in, const char* key) {
  const auto name = in.text(key);
  if (!name) return std::nullopt;
  return MessageFields::accept(clean_text(*name, key, kMaxNameLength));
}

std::optional<sim::Color> color_field(MessageFields& in) {
  const auto text = in.text("color");
  if (!text) return std::nullopt;
  const auto color = parse_color(*text);
  if (!color) MessageFields::refuse("color", "must be written #rrggbb");
  return color;
}

std::optional<std::string> zone_field(MessageFields& in) {
  return in.text("zone", kMaxKeyBytes);
}

std::uint32_t count_field(MessageFields& in) {
  return in.whole("count", 1, kMaxCount).value_or(1);
}

PlayerId player_field(MessageFields& in) {
  return required_field(in.whole("player", 1, kMaxSafeInteger), "player");
}

Profile profile_fields(MessageFields& in) {
  return {name_field(in, "name"), color_field(in)};
}

Subscribe subscription_fields(MessageFields& in) {
  Subscribe subscribe;
  subscribe.snapshots = in.choice<SnapshotForm>("snapshots", {"binary", "json", "none"});
  if (auto names = in.texts("zones", kMaxZoneChoices)) {
    subscribe.zones = ZoneChoice{false, std::move(*names)};
  } else if (in.has("zones")) {
    subscribe.zones = ZoneChoice{};
  }
  subscribe.events = in.choice<EventFilter>("events", {"all", "mine", "none"});
  subscribe.velocities = in.flag("velocities");
  return subscribe;
}

Action read_hello(MessageFields& in) {
  if (required_field(in.whole("protocol", 0, kMaxSafeInteger), "protocol") != kProtocolVersion) {
    MessageFields::refuse("protocol", "must be " + std::to_string(kProtocolVersion));
  }
  return Hello{profile_fields(in),
               subscription_fields(in),
               in.text("token", kMaxTokenBytes),
               in.text("host_token", kMaxTokenBytes),
               in.whole("since", 0, kMaxSafeInteger),
               in.text("world", kMaxKeyBytes),
               in.flag("listed").value_or(true)};
}

Action read_drop(MessageFields& in) {
  return Drop{zone_field(in), in.number("x", -sim::kMaxZoneSide, sim::kMaxZoneSide),
              count_field(in), name_field(in, "for")};
}

Action read_spawn(MessageFields& in) {
  return Spawn{zone_field(in),
               in.number("x", -sim::kMaxZoneSide, sim::kMaxZoneSide),
               in.number("y", -sim::kMaxZoneSide, sim::kMaxZoneSide),
               in.number("vx", -sim::kMaxInputSpeed, sim::kMaxInputSpeed),
               in.number("vy", -sim::kMaxInputSpeed, sim::kMaxInputSpeed),
               in.number("radius", sim::kMinRadius, sim::kMaxRadius),
               color_field(in),
               count_field(in)};
}

Action read_set_scene(MessageFields& in) {
  const auto* scene = in.find("scene");
  auto text = in.text("text");
  if ((scene != nullptr) == text.has_value()) {
    MessageFields::refuse("scene", "or text must be given, and not both");
  }
  if (text) return SetScene{.text = std::move(text)};
  if (scene->is_object()) return SetScene{.text = scene->dump()};
  if (!scene->is_string()) MessageFields::refuse("scene", "must be a scene or the name of one");
  return SetScene{.built_in = in.text("scene", kMaxKeyBytes)};
}

Action read_open_raffle(MessageFields& in) {
  auto prizes = required_field(in.texts("prizes", kMaxPrizes), "prizes");
  if (prizes.empty()) MessageFields::refuse("prizes", "is empty");
  for (std::size_t i = 0; i < prizes.size(); ++i) {
    prizes[i] = MessageFields::accept(
        clean_text(prizes[i], MessageFields::element_path("prizes", i), kMaxPrizeLength));
  }
  return OpenRaffle{std::move(prizes), zone_field(in), in.text("names"),
                    static_cast<std::uint32_t>(in.whole("codes", 0, kMaxCount).value_or(0))};
}

template <Control kControl>
Action read_control(MessageFields& /*in*/) {
  return kControl;
}

Action read_action(MessageFields& in) {
  using In = MessageFields&;
  static const std::map<std::string_view, Action (*)(In)> readers{
      {"hello", read_hello},
      {"subscribe", [](In f) -> Action { return subscription_fields(f); }},
      {"drop", read_drop},
      {"spawn", read_spawn},
      {"profile", [](In f) -> Action { return profile_fields(f); }},
      {"enter",
       [](In f) -> Action { return Enter{f.text("code", kMaxKeyBytes), name_field(f, "for")}; }},
      {"pause", read_control<Control::pause>},
      {"resume", read_control<Control::resume>},
      {"step", read_control<Control::step>},
      {"lock", read_control<Control::lock>},
      {"unlock", read_control<Control::unlock>},
      {"close_joining", read_control<Control::close_joining>},
      {"open_joining", read_control<Control::open_joining>},
      {"new_round", read_control<Control::new_round>},
      {"close_raffle", read_control<Control::close_raffle>},
      {"end_raffle", read_control<Control::end_raffle>},
      {"issue_relay_token", read_control<Control::issue_relay_token>},
      {"revoke_relay_tokens", read_control<Control::revoke_relay_tokens>},
      {"set_speed",
       [](In f) -> Action {
         return SetSpeed{required_field(f.number("speed", kMinPlaySpeed, 1), "speed")};
       }},
      {"clear", [](In f) -> Action { return Clear{zone_field(f)}; }},
      {"rename",
       [](In f) -> Action {
         return Rename{player_field(f), required_field(name_field(f, "name"), "name")};
       }},
      {"kick", [](In f) -> Action { return Kick{player_field(f)}; }},
      {"set_scene", read_set_scene},
      {"set_limits",
       [](In f) -> Action {
         return SetLimits{f.whole("drops_per_player", 0, kMaxDropsPerPlayer),
                          f.whole("drop_count", 1, kMaxCount)};
       }},
      {"open_raffle", read_open_raffle},
      {"start_raffle",
       [](In f) -> Action {
         StartRaffle start;
         start.countdown_seconds =
             f.whole("countdown", 0, kMaxCountdownSeconds).value_or(start.countdown_seconds);
         return start;
       }},
      {"redraw",
       [](In f) -> Action {
         return Redraw{
             static_cast<std::uint32_t>(required_field(f.whole("place", 1, kMaxPrizes), "place"))};
       }},
  };
  const auto type = required_field(in.text("type", MessageFields::kMaxQuotedBytes), "type");
  const auto reader = readers.find(type);
  if (reader == readers.end()) MessageFields::refuse("type", "\"" + type + "\" is not known");
  Action action = reader->second(in);
  // A later client can offer more in its hello, and learn from the welcome what was taken up.
  if (!std::holds_alternative<Hello>(action)) in.refuse_unread();
  return action;
}

/// SipHash-2-4, with a zero key, of the message with sorted keys, no `id`, no nulls and 1.0 as 1.
std::uint64_t fingerprint_of(nlohmann::json message) {
  message.erase("id");
  for (auto field = message.begin(); field != message.end();) {
    if (field->is_number_float() && std::abs(field->get<double>()) <= kMaxSafeInteger &&
        std::fmod(field->get<double>(), 1) == 0) {
      *field = field->get<std::int64_t>();
    }
    field = field->is_null() ? message.erase(field) : std::next(field);
  }
  const std::string text = message.dump();
  const std::array<unsigned char, crypto_shorthash_siphash24_KEYBYTES> key{};
  std::array<unsigned char, crypto_shorthash_siphash24_BYTES> hash{};
  crypto_shorthash_siphash24(hash.data(), reinterpret_cast<const unsigned char*>(text.data()),
                             text.size(), key.data());
  std::uint64_t fingerprint = 0;
  for (const auto byte : hash) fingerprint = fingerprint << 8 | byte;
  return fingerprint;
}

}  // namespace

ClientMessage parse_client_message(std::string_view text) {
  ClientMessage message;
  try {
    auto object = parse_message_object(text);
    MessageFields in(object);
    message.id = in.text("id", kMaxIdBytes);
    message.action = read_action(in);
    message.fingerprint = fingerprint_of(std::move(object));
  } catch (const Error& error) {
    message.action = std::unexpected(error);
  }
  return message;
}

Result<Profile> parse_profile(std::string_view text) {
  if (text.find_first_not_of(" \t\r\n") == std::string_view::npos) return Profile{};
  try {
    const auto object = parse_message_object(text);
    MessageFields in(object);
    Profile profile = profile_fields(in);
    in.refuse_unread();
    return profile;
  } catch (const Error& error) {
    return std::unexpected(error);
  }
}

bool needs_host(const Action& action) {
  return !(std::holds_alternative<Hello>(action) || std::holds_alternative<Subscribe>(action) ||
           std::holds_alternative<Drop>(action) || std::holds_alternative<Spawn>(action) ||
           std::holds_alternative<Profile>(action) || std::holds_alternative<Enter>(action));
}

}  // namespace ballworld::protocol
