#pragma once

#include <array>
#include <span>
#include <vector>

#include "sim/physics/grid.hpp"

// What the kernels read and write.
namespace ballworld::sim::physics {

/// A byte that, unlike `std::uint8_t`, the compiler knows is no part of any other value.
using Byte = char8_t;

/// Indices that kernels append a block at a time.
struct IndexList {
  std::vector<Index> items;
  Index count = 0;

  [[nodiscard]] std::span<const Index> view() const { return {items.data(), count}; }
};

/// For each byte, the places of its set bits.
alignas(32) inline constexpr auto kSetBits = [] {
  std::array<std::array<std::uint8_t, kBlock>, 256> table{};
  for (unsigned bits = 0; bits < table.size(); ++bits) {
    unsigned found = 0;
    for (std::uint8_t bit = 0; bit < kBlock; ++bit) {
      if ((bits >> bit & 1U) != 0) {
        table[bits][found++] = bit;
      }
    }
  }
  return table;
}();

struct PairList {
  std::vector<Index> a;
  std::vector<Index> b;
  Index count = 0;

  void make_room() {
    if (a.size() < count + 2 * kBlock) [[unlikely]] {
      a.resize(2 * (count + 2 * kBlock));
      b.resize(a.size());
    }
  }
  /// With `wanted` 0 it adds nothing, and saves the caller a branch.
  void add(Index first, Index second, Index wanted = 1) {
    make_room();
    a[count] = first;
    b[count] = second;
    count += wanted;
  }
};

/// The circle that holds a disc for `2 * lead` seconds, and `pad` more.
struct Envelope {
  float lead = 0;
  float pad = 0;
};

struct Envelopes {
  CircleArrays circles;
  std::vector<float> member_radius;  // not a number for a guest, which no search then finds

  void make_room(std::size_t count) {
    circles.make_room(count);
    fit(member_radius, count);
  }
  [[nodiscard]] Discs members() const {
    return {circles.x.data(), circles.y.data(), member_radius.data()};
  }
};

/// How a chunk of pairs stand to each other, if both of a pair fall alike.
struct Gaps {
  static constexpr Index kSize = 256;
  template <class T>
  using Column = std::array<T, kSize + kBlock>;

  Column<float> nx;  // from a to b; zero if their centres are the same
  Column<float> ny;
  Column<float> gap;
  Column<float> approach;  // units a second
  Column<float> time;      // of their impact; a tick or more if there is none
  Column<Index> close;     // the pairs, by place in the chunk, that come within the margin
  Index close_count;
};

/// A batch of impacts between balls, with no ball in two of them.
struct Collisions {
  static constexpr Index kSize = 32;
  template <class T>
  using Column = std::array<T, kSize + kBlock>;

  Index count = 0;
  Column<Index> a{}, b{};
  Column<float> fall_a{}, fall_b{};
  Column<float> rebound{};  // one more than the restitution
};

/// A batch of balls that have changed course, and what is left of their paths in this tick.
struct Courses {
  static constexpr Index kSize = 2 * Collisions::kSize;
  static constexpr Index kRoves = 1;    // leaves the part of the grid where searches look for it
  static constexpr Index kForeign = 2;  // might meet a ball of another strip
  template <class T>
  using Column = std::array<T, kSize + kBlock>;

  Index count = 0;
  Column<Index> ball{};
  Column<float> fall{};

  // From `trace`: each ball as it is at its clock, and a box and a circle round its path.
  Column<float> x{}, y{}, vx{}, vy{}, radius{};
  Column<float> middle_x{}, middle_y{}, half_width{}, half_height{}, span_radius{};

  // From `crossings`.
  Column<Index> first_cell{}, last_cell{}, first_line{}, last_line{};
  Column<Index> status{};

  [[nodiscard]] Discs balls() const {
    return {x.data(), y.data(), radius.data(), vx.data(), vy.data()};
  }
  [[nodiscard]] Discs envelopes() const {
    return {middle_x.data(), middle_y.data(), span_radius.data()};
  }
  [[nodiscard]] Box path(Index k) const {
    const Vec middle{middle_x[k], middle_y[k]};
    const Vec half{half_width[k], half_height[k]};
    return {middle - half, middle + half};
  }
  [[nodiscard]] CellRange range(Index k) const {
    return {first_cell[k], last_cell[k], first_line[k], last_line[k]};
  }
};

/// Where `crossings` looks.
struct Lookout {
  Discs balls;
  Discs homes;  // where each ball was sorted
  const float* clock = nullptr;
  Span inner;           // runs within this can be read, to the end of their last block
  float drop = 0;       // allows for rounding, and for one ball falling while the other does not
  float hindsight = 0;  // balls that were nearest this long ago count as well
  bool late = false;    // so do all balls whose clocks are later
};

struct GliderArrays {
  std::vector<float> x0;
  std::vector<float> y0;
  std::vector<float> x1;
  std::vector<float> y1;
  std::vector<float> leg_ticks;  // whole numbers, which floats hold exactly
  std::vector<float> phase;
};

/// A ball as the contact solver sees it.
struct alignas(16) Body {
  Vec velocity;
  Vec moved;  // since the tick began
};

/// A block of resting contacts that share no ball. Unused lanes have no normal.
struct alignas(32) ContactBlock {
  std::array<Index, kBlock> a;
  std::array<Index, kBlock> b;
  std::array<float, kBlock> nx;  // from a to b
  std::array<float, kBlock> ny;
  std::array<float, kBlock> gap;
  std::array<float, kBlock>
      share;  // a's part of any change in their relative speed; 1 if b is fixed
  std::array<float, kBlock> push;  // the relative speed that the contact adds in each substep
  std::array<Index, kBlock> key;   // what `ContactMemory` knows b by
};

/// How contacts act in one pass.
struct Softness {
  float substeps_per_second = 0;
  float recovery_rate = 0;  // the share of an overlap undone each second
  float max_recovery = 0;   // units a second
  float give = 0;           // the share of its push that a contact between balls lets go
};

}  // namespace ballworld::sim::physics
