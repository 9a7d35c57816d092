#pragma once

#include <vector>

#include "sim/physics/flight.hpp"
#include "sim/physics/search_kernels.hpp"

namespace ballworld::sim::physics {

/// How a ball stands to something else.
struct Touch {
  Vec normal;  // from the ball towards the other
  float gap = 0;
};

/// All that stands still in a solid zone, numbered: the four walls, then pegs, then barriers.
/// Small circles cover each shape, so that one grid serves shapes of any size.
class Obstacles {
 public:
  static constexpr Index kWalls = 4;

  /// Room for `find` to work in.
  struct Scratch {
    IndexList by_walls;
    PairList pieces;
    Gaps gaps;
  };

  Obstacles(const SolidSpec& spec, float margin, bool simd);

  [[nodiscard]] Index peg_count() const { return peg_count_; }
  [[nodiscard]] bool is_peg(Index id) const { return id - kWalls < peg_count_; }

  [[nodiscard]] Touch touch(Index id, Vec place, float radius) const;
  /// When a ball hits the obstacle faster than `min_speed`; from `span` up if it does not by then.
  [[nodiscard]] float time_to_hit(Index id, const Motion& ball, float radius, float span,
                                  float min_speed) const;

  /// Appends, once each, the balls in `span` and the obstacles that they may come within the margin
  /// of in this tick.
  void find(const Discs& balls, const Discs& envelopes, Span span, Scratch& scratch,
            PairList& out) const;

  /// Visits every obstacle that may reach into `box`, some of them more than once.
  template <class Visit>
  void for_each_near(const Box& box, const Visit& visit) const {
    for_walls_crossed(box, visit);
    if (shapes_.empty()) {
      return;
    }
    const Discs pieces = pieces_.discs();
    Index last = 0;
    grid_.view().for_runs_near(box, [&](Span run) {
      for (Index piece = run.begin; piece < run.end; ++piece) {
        if (pieces.box(piece).meets(box) && owners_[piece] != last) {
          last = owners_[piece];
          visit(last);
        }
      }
    });
  }

 private:
  template <class Visit>
  void for_walls_crossed(const Box& box, const Visit& visit) const {
    const std::array crossed{box.min.x<0, box.min.y<0, box.max.x> size_.x, box.max.y> size_.y};
    for (Index wall = 0; wall < kWalls; ++wall) {
      if (crossed[wall]) {
        visit(wall);
      }
    }
  }

  Vec size_;
  float margin_;
  bool simd_;
  Index peg_count_;
  std::vector<Capsule> shapes_;
  Grid grid_;
  CircleArrays pieces_;
  std::vector<Index> owners_;  // the obstacle that each piece covers
};

}  // namespace ballworld::sim::physics
