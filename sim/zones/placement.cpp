#include "sim/zones/placement.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>
#include <numeric>
#include <ranges>
#include <tuple>

namespace ballworld::sim {
namespace {

constexpr float kHoneycombRowHeight = 0.8660254F;  // in pitches
constexpr float kSiteGap = 0.1F;                   // more than rounding in the largest zone

// Random tries jam at 55% cover, and grow slow long before. Past this share a honeycomb is used,
// unless the radii are so unlike that small balls fill the holes between large ones.
constexpr double kMostCoverByTries = 0.3;
constexpr float kLikeRadii = 2.5F;
constexpr int kMostTries = 128;
constexpr int kFewestTries = 4;
constexpr int kMostHoneycombs = 16;

std::vector<Point> free_honeycomb(const Room& room, float pitch, float radius) {
  const Area area = room.area.inset(radius);
  const auto rows = static_cast<int>(area.height() / (kHoneycombRowHeight * pitch)) + 1;
  const auto halves = static_cast<int>(2 * area.width() / pitch) + 1;
  const auto along = [](int i, int count) {
    return count > 1 ? static_cast<float>(i) / static_cast<float>(count - 1) : 0.5F;
  };
  std::vector<Point> sites;
  for (int row = 0; row < rows; ++row) {
    for (int half = row % 2; half < halves; half += 2) {
      const Point site{area.left + (along(half, halves) * area.width()),
                       area.top + (along(row, rows) * area.height())};
      if (room.is_free(site, 0.95F * std::min(radius, pitch / 2))) {
        sites.push_back(site);
      }
    }
  }
  return sites;
}

// Gives the first ball left without a site.
std::size_t scatter_on_honeycomb(const Room& room, std::span<const float> radii, std::size_t first,
                                 float largest, Generator& generator) {
  const auto wanted = static_cast<float>(radii.size() - first);
  float pitch = std::sqrt(static_cast<float>(room.area.size()) / (kHoneycombRowHeight * wanted));
  const float finest = pitch / 3;  // bounds the work in a room that is mostly taken
  std::vector<Point> sites = free_honeycomb(room, pitch, largest);
  for (int tries = 1; tries < kMostHoneycombs; ++tries) {
    const float share = static_cast<float>(sites.size()) / wanted;
    if (share >= 1 || pitch < finest) {
      break;
    }
    pitch *= std::clamp(std::sqrt(share), 0.7F, 0.995F);
    sites = free_honeycomb(room, pitch, largest);
  }
  std::size_t ball = first;
  for (; ball < radii.size() && !sites.empty(); ++ball) {
    std::swap(sites[generator.below(sites.size())], sites.back());
    const Point site = sites.back();
    sites.pop_back();
    const float play = 0.7F * std::max((pitch / 2) - radii[ball], 0.0F);
    const Point shaken =
        room.area.inset(radii[ball])
            .nearest(random_point({site.x - play, site.y - play, site.x + play, site.y + play},
                                  generator));
    room.put(ball, room.is_free(shaken, radii[ball]) ? shaken : site);
  }
  return ball;
}

struct Try {
  std::size_t ball = 0;
  Point at;
};

// Each round tries a random point for every ball that is left. It goes from the top down, so that
// one try finds in cache what the last one looked at.
void try_until_placed(const Room& room, std::span<const float> radii, std::vector<Try>& left,
                      Generator& generator) {
  auto patience = kFewestTries * std::ssize(left) + kMostTries;
  for (int round = 0; round < kMostTries && patience > 0 && !left.empty(); ++round) {
    for (Try& each : left) {
      each.at = random_point(room.area.inset(radii[each.ball]), generator);
    }
    std::ranges::sort(left, {}, [](const Try& each) { return std::pair(each.at.y, each.ball); });
    std::size_t failed = 0;
    for (const Try each : left) {
      if (room.is_free(each.at, radii[each.ball])) {
        room.put(each.ball, each.at);
        patience += kMostTries;
      } else {
        left[failed++] = each;
        --patience;
      }
    }
    left.resize(failed);
  }
  for (const Try& each : left) {
    room.put(each.ball, each.at);
  }
}

void scatter_by_tries(const Room& room, std::span<const float> radii, std::size_t first,
                      Generator& generator) {
  // Sizes in steps of a quarter of an octave, read off a float's top bits.
  std::map<std::uint32_t, std::vector<Try>, std::greater<>> largest_first;
  for (std::size_t ball = first; ball < radii.size(); ++ball) {
    largest_first[std::bit_cast<std::uint32_t>(radii[ball]) >> 21U].push_back({ball});
  }
  for (std::vector<Try>& alike : std::views::values(largest_first)) {
    try_until_placed(room, radii, alike, generator);
  }
}

}  // namespace

Point random_point(const Area& area, Generator& generator) {
  return {generator.between(area.left, area.right), generator.between(area.top, area.bottom)};
}

// By rejection, since libraries differ in the last bit of a sine.
Point random_velocity(Range speed, Generator& generator) {
  if (speed.max == 0) {
    return {};
  }
  for (;;) {
    const Point aim = random_point({-1, -1, 1, 1}, generator);
    const float length = std::sqrt((aim.x * aim.x) + (aim.y * aim.y));
    if (length > 0.01F && length <= 1) {
      const float scale = generator.within(speed) / length;
      return {aim.x * scale, aim.y * scale};
    }
  }
}

void scatter(const Room& room, std::span<const float> radii, std::size_t first,
             Generator& generator) {
  const std::span<const float> rest = radii.subspan(first);
  if (rest.empty()) {
    return;
  }
  const auto [smallest, largest] = std::ranges::minmax(rest);
  const double covered = std::accumulate(rest.begin(), rest.end(), 0.0,
                                         [](double sum, float r) { return sum + disc_area(r); });
  if (covered > kMostCoverByTries * room.area.size() && largest <= kLikeRadii * smallest) {
    first = scatter_on_honeycomb(room, radii, first, largest, generator);
  }
  scatter_by_tries(room, radii, first, generator);
}

void Spreader::place(const Room& room, const Spawn& spawn, std::span<const float> radii,
                     float clearance, Generator& generator) {
  std::optional<Point> centre;
  std::size_t ball = 0;
  for (; (spawn.x || spawn.y) && ball < radii.size(); ++ball) {
    const Area area = room.area.inset(radii[ball]);
    const Point wanted{spawn.x ? *spawn.x : generator.between(area.left, area.right),
                       spawn.y ? *spawn.y : generator.between(area.top, area.bottom)};
    std::optional<Point> at = area.nearest(wanted);
    if (!room.is_free(*at, radii[ball])) {
      // A crowd given only x or y gathers where it first met a ball, so that it searches once.
      if (!centre) {
        centre = room.area.inset(clearance).nearest(wanted);
      }
      at = nearest_free(room, *centre, clearance);
    }
    if (!at) {
      break;
    }
    room.put(ball, *at);
  }
  scatter(room, radii, ball, generator);
}

std::optional<Point> Spreader::nearest_free(const Room& room, Point centre, float clearance) {
  if (clearance != clearance_ || centre.x != centre_.x || centre.y != centre_.y) {
    centre_ = centre;
    clearance_ = clearance;
    reach_ = 0;
    sites_.clear();
  }
  while (!sites_.empty() || look_further(room.area.inset(clearance))) {
    for (; !sites_.empty(); sites_.pop_back()) {
      if (room.is_free(sites_.back(), clearance)) {
        return sites_.back();
      }
    }
  }
  return std::nullopt;
}

// Lists the sites of a ring half as wide again, or says that the area has no more.
bool Spreader::look_further(const Area& area) {
  const float pitch = (2 * clearance_) + kSiteGap;
  if (static_cast<float>(reach_) * pitch > area.width() + area.height()) {
    return false;
  }
  const long inner = reach_;
  reach_ += 2 + (reach_ / 2);
  const float across = pitch / 2;
  const float down = kHoneycombRowHeight * pitch;
  const auto steps = [this](float length, float step) {
    return std::min(static_cast<long>(length / step), 2 * reach_);
  };
  const long first_half = -steps(centre_.x - area.left, across);
  const long last_half = steps(area.right - centre_.x, across);
  const long last_row = steps(area.bottom - centre_.y, down);
  std::vector<std::tuple<long, long, long>> ring;
  for (long row = -steps(centre_.y - area.top, down); row <= last_row; ++row) {
    for (long half = first_half + ((first_half + row) & 1); half <= last_half; half += 2) {
      const long distance_squared = ((half * half) + (3 * row * row)) / 4;
      if (distance_squared >= inner * inner && distance_squared < reach_ * reach_) {
        ring.emplace_back(distance_squared, row, half);
      }
    }
  }
  std::ranges::sort(ring, std::greater<>());
  for (const auto& [distance_squared, row, half] : ring) {
    sites_.push_back(area.nearest({centre_.x + (static_cast<float>(half) * across),
                                   centre_.y + (static_cast<float>(row) * down)}));
  }
  return true;
}

}  // namespace ballworld::sim
