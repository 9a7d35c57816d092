#pragma once

#include <array>
#include <span>
#include <vector>

#include "sim/physics/grid.hpp"

namespace ballworld::sim::physics {

/// Indices that kernels append a block at a time.
struct IndexList {
  std::vector<Index> items;
  Index count = 0;

  [[nodiscard]] std::span<const Index> view() const { return {items.data(), count}; }
};

struct PairList {
  std::vector<Index> a;
  std::vector<Index> b;
  Index count = 0;

  void make_room() {
    if (a.size() < count + 2 * kBlock) {
      a.resize(2 * (count + 2 * kBlock));
      b.resize(a.size());
    }
  }
  void add(Index first, Index second) {
    make_room();
    a[count] = first;
    b[count++] = second;
  }
};

/// The circle that holds a disc for `2 * lead` seconds, and `pad` more.
struct Envelope {
  float lead = 0;
  float pad = 0;
};

/// One disc's straight path from the time `now`, for `span` seconds.
struct Path {
  Vec place;  // where it would have been at time zero
  Vec velocity;
  float radius = 0;
  float now = 0;
  float span = 0;
  float leeway = 0;  // discs that leave more slowly than this, times the distance, still count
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

/// Every result is the same, bit for bit and in the same order, at every vector width.
struct SearchKernels {
  Extent (*survey)(const Discs& discs, Span span);
  /// Writes each disc's key, and returns a span that holds them all.
  Span (*keys)(const GridView& grid, const Discs& discs, float lead, Span span, Index* keys);
  /// Turns counts into running totals that begin at `before`.
  void (*accumulate)(Index* counts, Span span, Index before);
  void (*enclose)(const Discs& discs, Envelope envelope, Span span, CircleArrays& circles);
  /// Appends the circles that reach out of `box`, or have a radius over `reach`.
  void (*outliers)(const Discs& circles, Span span, const Box& box, float reach, IndexList& out);
  /// Appends each overlap of a sorted circle in `span` with a later one, looking at no more than
  /// `limit` in a run. Returns whether that left any out.
  bool (*sweep)(const GridView& grid, const Discs& circles, Span span, Index limit, PairList& out);
  /// Appends each overlap of one of `probes` with one of the sorted `circles`. A folded grid may
  /// give a pair twice.
  void (*probe)(const GridView& grid, const Discs& circles, const Discs& probes, Span span,
                PairList& out);
  /// Lists the discs in `runs` that `path` meets, and those whose `clock`, if given, is later.
  void (*crossings)(const Discs& discs, const float* clock, const Path& path,
                    std::span<const Span> runs, IndexList& out);
  /// Impacts no faster than `min_speed` do not count.
  void (*measure)(const Discs& a, const Discs& b, PairList& pairs, Span chunk, float margin,
                  float min_speed, Gaps& out);
};

/// The kernels for this processor's widest vectors, or for one value at a time.
const SearchKernels& search_kernels(bool simd);

}  // namespace ballworld::sim::physics
