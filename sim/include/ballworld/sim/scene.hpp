#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

// Lengths are world units, times seconds; y points down from a zone's top left corner.
namespace ballworld::sim {

using BallId = std::uint64_t;
using OwnerId = std::uint64_t;  // 0: nobody
using Color = std::uint32_t;    // 0xRRGGBB

inline constexpr int kTicksPerSecond = 60;
inline constexpr float kMinRadius = 2;
inline constexpr float kMaxRadius = 200;
inline constexpr float kMaxInputSpeed = 3'000;
inline constexpr float kMaxSpeed = 10'000;
inline constexpr float kMaxZoneSide = 100'000;
inline constexpr std::size_t kMaxZones = 16;
inline constexpr std::uint32_t kMaxBalls = 4'000'000;   // `max_balls`, summed over a scene
inline constexpr std::size_t kMaxPegs = 1'000'000;      // in a zone
inline constexpr std::size_t kMaxSlots = 20'000;        // in a zone
inline constexpr std::size_t kMaxWaitingDrops = 2'000;  // at the mouth of a Plinko board
inline constexpr int kMaxGaltonRows = 26;
inline constexpr double kMaxCover = 0.8;       // the share of a solid zone that balls may fill
inline constexpr double kMaxSpringCover = 20;  // bounds the pairs that overlap, and so the tick

enum class Rule : std::uint8_t { encounter, spring, solid, galton };
enum class Aim : std::uint8_t { free, centre, random };

struct Range {
  float min = 0;
  float max = 0;

  bool operator==(const Range&) const = default;
};

struct Peg {
  float x = 0;
  float y = 0;
  float radius = 0;
  Color color = 0;
};

struct Prize {
  std::int32_t points = 0;
  std::string label;
};

struct BoardSpec {
  int rows = 8;
  int columns = 7;
  float spacing = 30;
  float peg_radius = 4;
  bool recycle = false;
  Aim aim = Aim::free;
  std::vector<Prize> slots;
};

struct BallSpec {
  float x = 0;
  float y = 0;
  float vx = 0;
  float vy = 0;
  float radius = 0;
  std::optional<Color> color;
  OwnerId owner = 0;
};

struct ZoneSpec {
  std::string name;
  Rule rule = Rule::solid;
  float width = 0;
  float height = 0;
  std::uint32_t max_balls = 0;
  std::uint32_t count = 0;  // random balls, beside those in `balls`
  Range radius;
  Range speed;
  std::vector<BallSpec> balls;  // on a board they fall and land like drops

  // solid
  float gravity = 0;
  float restitution = 1;
  std::vector<Peg> pegs;
  std::optional<BoardSpec> board;

  // spring
  float spring = 0.03F;
  float bounce = 0.8F;
  float friction = 1;
  float min_speed = 0;  // a slower ball is gently sped up, so that the zone stays lively

  // galton
  int rows = 12;
  double p = 0.5;
};

struct Scene {
  std::string name;
  std::vector<ZoneSpec> zones;
};

/// Checks a scene, and fills in each `max_balls` and radius left at 0 and each empty list of slots.
/// Throws `std::invalid_argument`, naming the value by its path, for a scene that cannot run.
[[nodiscard]] Scene completed(Scene scene);

/// Whether the zone is a Plinko or Galton board, which takes drops and no spawns.
inline bool takes_drops(const ZoneSpec& zone) {
  return zone.board.has_value() || zone.rule == Rule::galton;
}

}  // namespace ballworld::sim
