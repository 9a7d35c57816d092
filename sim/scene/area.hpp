#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>

#include "ballworld/sim/scene.hpp"

namespace ballworld::sim {

struct Point {
  float x = 0;
  float y = 0;
};

struct Area {
  float left = 0;
  float top = 0;
  float right = 0;
  float bottom = 0;

  [[nodiscard]] float width() const { return right - left; }
  [[nodiscard]] float height() const { return bottom - top; }
  [[nodiscard]] double size() const { return static_cast<double>(width()) * height(); }

  /// The area less a margin all round, shrinking at most to its middle.
  [[nodiscard]] Area inset(float margin) const {
    const float across = std::min(margin, width() / 2);
    const float down = std::min(margin, height() / 2);
    return {left + across, top + down, std::max(left + across, right - across),
            std::max(top + down, bottom - down)};
  }

  [[nodiscard]] Point nearest(Point point) const {
    return {std::clamp(point.x, left, right), std::clamp(point.y, top, bottom)};
  }
};

inline Area area_of(const ZoneSpec& zone) {
  return {0, 0, zone.width, zone.height};
}

inline double disc_area(double radius) {
  return std::numbers::pi * radius * radius;
}

/// A ball's area in multiples of 1/64, which add up exactly whoever comes and goes.
inline double cover_of(float radius) {
  return std::floor(64 * disc_area(radius)) / 64;
}

/// The part of a zone that its own pegs leave for balls.
inline double open_area(const ZoneSpec& zone) {
  double open = area_of(zone).size();
  for (const Peg& peg : zone.pegs) {
    open -= disc_area(peg.radius);
  }
  return std::max(open, 0.0);
}

/// How many times over balls may cover the open area of a solid or spring zone.
inline double most_cover(const ZoneSpec& zone) {
  return zone.rule == Rule::spring ? kMaxSpringCover : kMaxCover;
}

/// The largest radius that leaves a ball room to move in the zone.
inline float largest_radius(const ZoneSpec& zone) {
  return std::min(kMaxRadius, (std::min(zone.width, zone.height) - 1) / 2);
}

}  // namespace ballworld::sim
