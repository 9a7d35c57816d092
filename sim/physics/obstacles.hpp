#pragma once

#include <vector>

#include "sim/physics/flight.hpp"
#include "sim/physics/kernels/kernels.hpp"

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
    PairList touching;  // those of the last call's pairs that are within the margin already
    Gaps gaps;
  };

  Obstacles(const SolidSpec& spec, const Laws& laws, bool simd);

  [[nodiscard]] Index peg_count() const { return peg_count_; }
  [[nodiscard]] bool is_peg(Index id) const { return id - kWalls < peg_count_; }

  /// The direction from `place` to the obstacle, of any length.
  [[nodiscard]] Vec towards(Index id, Vec place) const;
  [[nodiscard]] Touch touch(Index id, Vec place, float radius) const;
  /// When a ball hits the obstacle faster than `min_speed`; from `span` up if it does not by then.
  [[nodiscard]] float time_to_hit(Index id, const Motion& ball, float radius, float span,
                                  float min_speed) const;

  /// Appends, once each, the balls in `span` and the obstacles that they may hit or rest on in this
  /// tick.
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
        if (pieces.box(piece).meets(box) && owners_[piece] / 2 != last) {
          last = owners_[piece] / 2;
          visit(last);
        }
      }
    });
  }

 private:
  template <class Visit>
  void for_walls_crossed(const Box& box, const Visit& visit) const {
    const std::array crossed{
        box.min.x<0, box.min.y<0, box.max.x> laws_.size.x, box.max.y> laws_.size.y};
    for (Index wall = 0; wall < kWalls; ++wall) {
      if (crossed[wall]) {
        visit(wall);
      }
    }
  }

  Laws laws_;
  bool simd_;
  Index peg_count_;
  std::vector<Capsule> shapes_;
  Grid grid_;
  CircleArrays pieces_;
  std::vector<Index>
      owners_;  // twice the obstacle that each piece covers, plus 1 if it is all of it
};

}  // namespace ballworld::sim::physics
