#pragma once

#include <bit>
#include <vector>

#include "ballworld/sim/world.hpp"
#include "sim/physics/ball_arrays.hpp"

namespace ballworld::sim::physics {

/// Adding this to a number below 2^22 leaves the nearest whole one in the float's low bits, in a
/// fraction of the time of a conversion that checks its range.
inline constexpr float kRounder = 0x1.8p23F;

/// A rectangle of cells, ends included.
struct CellRange {
  Index first_cell = 0;
  Index last_cell = 0;
  Index first_line = 0;
  Index last_line = 0;
};

/// Lines of cells, each line twice as thick as a cell is long. Discs are sorted by the cell of
/// their centre, so the discs in any stretch of a line are one run of indices.
struct GridView {
  static constexpr Index kBorder = 2;  // empty cells at each end of a line
  static constexpr Index kNoWrap = ~Index{0};

  bool upright = false;  // lines run down, not across
  Vec origin;            // x along the lines, y across them
  float cells_per_unit = 0;
  float last_cell = 0;
  float last_line = 0;
  Index stride = 0;               // keys from one line to the next
  Index wrap = kNoWrap;           // a mask that folds the lines of a sparse grid into a small table
  float reach = 0;                // searches see no disc with a greater radius
  Index crowd = 0;                // more discs than this near one place must overlap heavily
  const Index* starts = nullptr;  // for each key, the index of its first disc

  [[nodiscard]] bool folded() const { return wrap != kNoWrap; }
  [[nodiscard]] Vec turned(Vec place) const { return upright ? Vec{place.y, place.x} : place; }

  [[nodiscard]] CellRange cells(const Box& box) const {
    const auto whole = [](float value, float last) {
      return std::bit_cast<Index>(std::min(std::max(value, 0.0F), last) + kRounder) -
             std::bit_cast<Index>(kRounder);
    };
    const Vec min = (turned(box.min) - origin) * cells_per_unit;
    const Vec max = (turned(box.max) - origin) * cells_per_unit;
    return {whole(min.x, last_cell), whole(max.x, last_cell), whole(min.y * 0.5F, last_line),
            whole(max.y * 0.5F, last_line)};
  }

  /// The discs in one line of `range`. Two empty lines follow the last.
  [[nodiscard]] Span run(const CellRange& range, Index line) const {
    const Index* cell = starts + (line * stride & wrap) + kBorder;
    return {cell[range.first_cell], cell[range.last_cell + 1]};
  }

  /// Visits runs that hold every disc within `reach` in size that could overlap `box`.
  template <class Visit>
  void for_runs_near(const Box& box, const Visit& visit) const {
    const CellRange range = cells(box.grown(reach));
    for (Index line = range.first_line; line <= range.last_line; ++line) {
      visit(run(range, line));
    }
  }
};

/// The box round some centres, and the least radius.
struct Extent {
  Box box{{kNever, kNever}, {-kNever, -kNever}};
  float least_radius = kNever;
};

/// A stable counting sort of discs by cell.
class Grid {
 public:
  /// Cells are at least `slack` longer than the reach.
  explicit Grid(Engine engine, float slack = 0) : engine_(engine), slack_(slack) {}

  /// Sorts `count` discs by where each will be in `lead` seconds. `reach_for` is given their extent
  /// and answers with the greatest radius to serve.
  template <class Reach>
  void sort(const Discs& discs, Index count, float lead, const Reach& reach_for) {
    const Extent extent = survey(discs, count);
    sort(discs, count, lead, extent, reach_for(extent));
  }

  [[nodiscard]] const GridView& view() const { return view_; }
  /// For each sorted index, the disc's index before.
  [[nodiscard]] const Index* order() const { return order_.data(); }

 private:
  [[nodiscard]] Extent survey(const Discs& discs, Index count);
  void sort(const Discs& discs, Index count, float lead, const Extent& extent, float reach);
  /// Returns the number of keys.
  Index lay_out(const Extent& extent, float cell, Index count, bool folded);
  void sort_by_key(const Discs& discs, Index count, float lead, Index key_count);
  [[nodiscard]] bool clustered(Index count) const;

  Engine engine_;
  float slack_;
  GridView view_;
  std::vector<Extent> extents_;
  std::vector<Index> keys_;
  std::vector<Span> chunk_keys_;  // the keys that each chunk of discs spans
  std::vector<Index> totals_;
  std::vector<Index> starts_;
  std::vector<Index> order_;
};

}  // namespace ballworld::sim::physics
