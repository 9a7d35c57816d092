#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace ballworld::sim::physics {

/// The caller's name for a ball, unique in its zone. It follows the ball through every sort. Memory
/// grows with the largest handle, so use one again once its ball is removed.
using Handle = std::uint32_t;

struct Ball {
  Handle handle = 0;
  float x = 0;
  float y = 0;
  float vx = 0;  // units a second
  float vy = 0;
  float radius = 0;
};

/// The balls of a zone, valid until it next changes. Their order changes from tick to tick, but is
/// the same on every engine and after a restore. A ball that is added goes last.
struct BallView {
  std::span<const Handle> handle;
  std::span<const float> x;
  std::span<const float> y;
  std::span<const float> vx;
  std::span<const float> vy;
  std::span<const float> radius;

  [[nodiscard]] std::size_t size() const { return handle.size(); }
  [[nodiscard]] Ball operator[](std::size_t i) const {
    return {handle[i], x[i], y[i], vx[i], vy[i], radius[i]};
  }
};

/// A static line with round ends, `radius` thick on each side. With both ends alike it is a peg.
struct Capsule {
  float x0 = 0;
  float y0 = 0;
  float x1 = 0;
  float y1 = 0;
  float radius = 0;
};

}  // namespace ballworld::sim::physics
