#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "sim/physics/course.hpp"
#include "sim/physics/grid.hpp"

// What the kernels for the search read and write.
namespace ballworld::sim::physics {

/// The box that holds a disc for `2 * lead` seconds, and `padding` more.
struct Envelope {
  float lead = 0;
  float padding = 0;
};

/// A batch of boxes lent to a kernel.
struct Boxes {
  const float* x = nullptr;
  const float* y = nullptr;
  const float* half_width = nullptr;
  const float* half_height = nullptr;

  /// The squares round the discs from `first` on.
  static Boxes around(const Discs& discs, Index first) {
    return {discs.x + first, discs.y + first, discs.radius + first, discs.radius + first};
  }
};

/// A batch of balls, and a box round what is left of each one's path in this tick.
struct Paths {
  static constexpr Index kRoves = 1;    // leaves the part of the grid where searches look for it
  static constexpr Index kForeign = 2;  // might meet a ball of another strip

  alignas(32) BatchColumn<Index> ball;
  BatchColumn<Index> ignored;  // a ball that it cannot meet
  BatchColumn<float> x, y, half_width, half_height;
  BatchColumn<float> until;  // the time at which it ends
  BatchColumn<Index> status;
  Index count = 0;

  [[nodiscard]] Boxes boxes() const {
    return {x.data(), y.data(), half_width.data(), half_height.data()};
  }
  [[nodiscard]] Box box(Index k) const {
    const Vec half{half_width[k], half_height[k]};
    return {Vec{x[k], y[k]} - half, Vec{x[k], y[k]} + half};
  }
  /// Puts the last path in the place of the `k`th.
  void remove(Index k) {
    --count;
    for (auto* column : {&x, &y, &half_width, &half_height}) {
      (*column)[k] = (*column)[count];
    }
    ball[k] = ball[count];
    ignored[k] = ignored[count];
  }
};

/// Some places in a batch, rising.
struct Picks {
  BatchColumn<Index> places;
  Index count = 0;

  [[nodiscard]] std::span<const Index> view() const { return {places.data(), count}; }
};

/// An array to bring into cache before it is read.
struct Stream {
  Stream() = default;
  template <class T>
  explicit Stream(const T* items)
      : address(reinterpret_cast<std::uintptr_t>(items)), size(sizeof(T)) {}

  std::uintptr_t address = 0;
  std::size_t size = 0;
};

/// A box for each sorted disc, in a form that is quick to compare. A corner is one word: its x in
/// steps plus 65,536 times its y, wrapping round. Two boxes overlap if both halves of each one's
/// `high` are a little above the other's `low`. Boxes far apart can seem to, which is harmless.
struct Footprints {
  static constexpr Index kApart = 0xC000'C000;    // the bits that "a little above" leaves clear
  static constexpr float kMostSteps = 16'000;     // for the widths of two boxes together
  static constexpr Index kNowhere = 0x8000'8000;  // a box of this size overlaps no other
  static constexpr Index kWatched = 1U << 31U;    // may meet a ball that the grid cannot find
  static constexpr float kFineSteps = 8;

  Stream subjects;  // what they are of, which is read next
  float steps_per_unit = kFineSteps;
  std::vector<Index> low;
  std::vector<Index> high;
  std::vector<Index> home;  // `kWatched`, its line, and in the low half its cell

  void make_room(std::size_t count) {
    for (auto* column : {&low, &high, &home}) {
      fit(*column, count + kBlock);
    }
  }
};

/// No path is wider than this, and no ball's footprint is twice as wide.
inline constexpr float kWidestPath = 2 * kMaxRadius + kMaxPassingSpeed * kTick + 20;
static_assert((3 * kWidestPath - 2 * kMaxRadius) * Footprints::kFineSteps < Footprints::kMostSteps);
static_assert(kMaxZoneSide / kMinRadius < 65'536, "a home must hold any cell and line");

/// The cells, as homes with both ends included, that hold only one thread's balls.
struct Ground {
  Index first_home = 0;
  Index last_home = ~Footprints::kWatched;
};

/// A limit on the footprints looked at in one line, which no zone reaches.
inline constexpr Index kNoLimit = 1U << 30U;

}  // namespace ballworld::sim::physics
