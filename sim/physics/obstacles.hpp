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

/// All that stands still in a solid zone: the four walls, pegs, and barriers with two round ends.
/// Small circles, the pieces, cover each shape, so that one grid serves shapes of any size. A small
/// peg is its own piece. A wall's id is below `kWalls`; another's is the index of its first circle.
class Obstacles {
 public:
  static constexpr Index kWalls = 4;
  static constexpr Index kNoPeg = ~Index{0};

  Obstacles(const SolidSpec& spec, const Laws& laws, bool simd);

  [[nodiscard]] std::size_t id_count() const { return circles_.size(); }
  [[nodiscard]] const Circle* circles() const { return circles_.data(); }
  [[nodiscard]] Index owner(Index circle) const { return circles_[circle].owner & ~Circle::kRound; }
  [[nodiscard]] bool is_round(Index id) const { return (circles_[id].owner & Circle::kRound) != 0; }
  /// Which of the spec's pegs it is, or `kNoPeg`.
  [[nodiscard]] Index peg(Index id) const { return pegs_[id]; }

  /// The direction from `place` to the obstacle, of any length.
  [[nodiscard]] Vec towards(Index id, Vec place) const {
    return is_round(id) ? circles_[id].place - place : towards_side(id, place);
  }
  [[nodiscard]] Touch touch(Index id, Vec place, float radius) const;
  /// When a ball hits a wall, or a barrier between its ends, faster than `min_speed`.
  [[nodiscard]] float time_to_side(Index id, const Motion& ball, float radius,
                                   float min_speed) const;

  /// These append each path's ball, with whatever it may hit or rest on in this tick.
  void find_walls(const Paths& paths, PairList& out) const;
  void find_pieces(const Paths& paths, PairList& out) const;
  /// In the pairs from `from` on, replaces the pieces with their obstacles, once each.
  void name_owners(PairList& pairs, Index from) const;

  /// Visits every obstacle that may reach into `box`, some of them more than once.
  template <class Visit>
  void for_each_near(const Box& box, const Visit& visit) const {
    for_walls_crossed(box, visit);
    if (!has_pieces()) {
      return;
    }
    Index last = 0;
    grid_.view().for_runs_near(box, [&](Span run) {
      for (Index piece = kWalls + run.begin; piece < kWalls + run.end; ++piece) {
        const Circle& circle = circles_[piece];
        if (Box::around(circle.place, circle.radius).meets(box) && owner(piece) != last) {
          last = owner(piece);
          visit(last);
        }
      }
    });
  }

 private:
  template <class Visit>
  void for_walls_crossed(const Box& box, const Visit& visit) const {
    const std::array crossed{(box.min.x < 0), (box.min.y < 0), (box.max.x > laws_.size.x),
                             (box.max.y > laws_.size.y)};
    for (Index wall = 0; wall < kWalls; ++wall) {
      if (crossed[wall]) {
        visit(wall);
      }
    }
  }

  [[nodiscard]] bool has_pieces() const { return circles_.size() > kWalls; }
  [[nodiscard]] Vec towards_side(Index id, Vec place) const;
  void index_pieces(const BallArrays& pieces);

  Laws laws_;
  const Kernels& kernels_;
  Grid grid_;
  Footprints footprints_;
  bool all_whole_ = true;        // every piece is a peg
  std::vector<Circle> circles_;  // out of reach for each wall, the pieces, then other ends
  std::vector<Index> pegs_;
};

}  // namespace ballworld::sim::physics
