#pragma once

#include <bit>
#include <vector>

#include "sim/physics/geometry.hpp"
#include "sim/physics/jobs.hpp"

namespace ballworld::sim::physics {

/// Boxes of any size, each listed in every hashed cell that it covers. Slower than `Grid`, but it
/// takes new entries at any time.
class BoxIndex {
 public:
  /// Empties the index, and sizes it for about `expected` boxes no wider than `cell`.
  void reset(float cell, std::size_t expected) {
    cells_per_unit_ = 1 / cell;
    buckets_ = std::bit_ceil(4 * expected + 16);
    nodes_.clear();
  }

  void insert(const Box& box, Index id) {
    if (nodes_.empty()) {
      heads_.assign(buckets_, kEnd);
    }
    for (int y = cell(box.min.y); y <= cell(box.max.y); ++y) {
      for (int x = cell(box.min.x); x <= cell(box.max.x); ++x) {
        Index& head = heads_[bucket(x, y)];
        nodes_.push_back({box, x, y, id, head});
        head = static_cast<Index>(nodes_.size() - 1);
      }
    }
  }

  /// Whether `test` holds for the id and the box of an entry that meets `box`. It is asked once for
  /// each, but for no more than the newest `limit` in a cell.
  template <class Test>
  [[nodiscard]] bool any(const Box& box, Index limit, const Test& test) const {
    if (nodes_.empty()) {
      return false;
    }
    for (int y = cell(box.min.y); y <= cell(box.max.y); ++y) {
      for (int x = cell(box.min.x); x <= cell(box.max.x); ++x) {
        Index left = limit;
        for (Index at = heads_[bucket(x, y)]; at != kEnd && left-- > 0; at = nodes_[at].next) {
          const Node& node = nodes_[at];
          // Two boxes may share many cells. Only the one at the corner of their overlap counts.
          if (node.box.meets(box) && node.x == x && node.y == y &&
              cell(std::max(box.min.x, node.box.min.x)) == x &&
              cell(std::max(box.min.y, node.box.min.y)) == y && test(node.id, node.box)) {
            return true;
          }
        }
      }
    }
    return false;
  }

  template <class Visit>
  void for_each(const Box& box, Index limit, const Visit& visit) const {
    (void)any(box, limit, [&](Index id, const Box&) {
      visit(id);
      return false;
    });
  }

 private:
  static constexpr Index kEnd = ~Index{0};

  struct Node {
    Box box;
    int x;
    int y;
    Index id;
    Index next;
  };

  [[nodiscard]] int cell(float place) const { return static_cast<int>(place * cells_per_unit_); }
  [[nodiscard]] std::size_t bucket(int x, int y) const {
    return (static_cast<Index>(x) + (static_cast<Index>(y) * 0x9E3779B1U >> 8U)) & (buckets_ - 1);
  }

  float cells_per_unit_ = 1;
  std::size_t buckets_ = 1;
  std::vector<Index> heads_;
  std::vector<Node> nodes_;
};

}  // namespace ballworld::sim::physics
