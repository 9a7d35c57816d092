#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "ballworld/sim/scene.hpp"
#include "protocol/errors.hpp"

// What clients send. Parsing checks form and fixed ranges; the game checks the rest.
namespace ballworld::protocol {

inline constexpr int kProtocolVersion = 1;
inline constexpr std::size_t kMaxGuestMessageBytes = 4096;
inline constexpr std::size_t kMaxHostMessageBytes = std::size_t{4} << 20;
inline constexpr std::size_t kMaxNameLength = 32;  // characters as people count them
inline constexpr std::uint32_t kMaxCount = 10'000;
inline constexpr int kMaxMessageDepth = 16;
inline constexpr std::size_t kMaxIdBytes = 128;
inline constexpr std::size_t kMaxTokenBytes = 1024;
inline constexpr std::size_t kMaxPrizes = 100;
inline constexpr std::size_t kMaxPrizeLength = 64;
inline constexpr std::uint32_t kMaxCountdownSeconds = 60;
inline constexpr double kMinPlaySpeed = 0.05;

using PlayerId = sim::OwnerId;

enum class SnapshotForm : std::uint8_t { binary, json, none };
enum class EventFilter : std::uint8_t { all, mine, none };

struct ZoneChoice {
  bool all = true;
  std::vector<std::string> names;
};

struct Subscribe {
  std::optional<SnapshotForm> snapshots;
  std::optional<ZoneChoice> zones;
  std::optional<EventFilter> events;
  std::optional<bool> velocities;
};

struct Profile {
  std::optional<std::string> name;
  std::optional<sim::Color> color;
};

struct Hello {
  Profile profile;
  Subscribe subscription;
  std::optional<std::string> token;
  std::optional<std::string> host_token;
  std::optional<std::uint64_t> since;
  std::optional<std::string> world;
  bool listed = true;
};

struct Drop {
  std::optional<std::string> zone;
  std::optional<float> x;
  std::uint32_t count = 1;
  std::optional<std::string> on_behalf_of;
};

struct Spawn {
  std::optional<std::string> zone;
  std::optional<float> x;
  std::optional<float> y;
  std::optional<float> vx;
  std::optional<float> vy;
  std::optional<float> radius;
  std::optional<sim::Color> color;
  std::uint32_t count = 1;
};

struct Enter {
  std::optional<std::string> code;
  std::optional<std::string> on_behalf_of;
};

/// The host's commands that have no fields.
enum class Control : std::uint8_t {
  pause,
  resume,
  step,
  lock,
  unlock,
  close_joining,
  open_joining,
  new_round,
  close_raffle,
  end_raffle,
  issue_relay_token,
  revoke_relay_tokens,
};

struct SetSpeed {
  double speed = 1;
};

struct Clear {
  std::optional<std::string> zone;
};

struct Rename {
  PlayerId player = 0;
  std::string name;
};

struct Kick {
  PlayerId player = 0;
};

/// The scene stays text until the sender is known to be the host. Exactly one field is set.
struct SetScene {
  std::optional<std::string> built_in;
  std::optional<std::string> text;
};

struct SetLimits {
  std::optional<std::uint32_t> drops_per_player;
  std::optional<std::uint32_t> drop_count;
};

struct OpenRaffle {
  std::vector<std::string> prizes;
  std::optional<std::string> zone;
  std::optional<std::string> names;
  std::uint32_t codes = 0;
};

struct StartRaffle {
  std::uint32_t countdown_seconds = 5;
};

struct Redraw {
  std::uint32_t place = 1;
};

using Action = std::variant<Hello, Subscribe, Drop, Spawn, Profile, Enter, Control, SetSpeed, Clear,
                            Rename, Kick, SetScene, SetLimits, OpenRaffle, StartRaffle, Redraw>;

struct ClientMessage {
  std::optional<std::string> id;  // kept where it could be read, so that an error can carry it
  Result<Action> action = std::unexpected(Error{});
  std::uint64_t fingerprint = 0;  // stable across releases, key order and spacing; without `id`
};

/// Never throws, whatever the bytes. Names come back as `clean_text` leaves them.
ClientMessage parse_client_message(std::string_view text);

/// The body of `POST /api/players`, which may be empty.
Result<Profile> parse_profile(std::string_view text);

bool needs_host(const Action& action);

}  // namespace ballworld::protocol
