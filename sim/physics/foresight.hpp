#pragma once

#include <span>
#include <vector>

#include "sim/physics/playfield.hpp"

namespace ballworld::sim::physics {

/// Finds what the balls of one span are going to hit, and puts it on an agenda. It reads no ball
/// outside the span: a ball that might meet one is deferred to a later pass.
class Foresight {
 public:
  /// A ball whose path has left the part of the grid where searches look for it.
  struct Rover {
    Box path;
    Index ball = 0;
  };

  /// A ball that has had several impacts is in close company, where its next is sure to be near.
  /// Its path is searched only a little way, with a reminder on the agenda to look further.
  enum class Sight : std::uint8_t { near_if_busy, far };

  Foresight(Playfield& field, Agenda& agenda) : field_(field), agenda_(agenda) {}

  /// No other thread may be at work.
  void begin(Span span);

  /// These take pairs that are known to come near.
  void foresee_pairs(PairList& pairs);
  void foresee_obstacles(PairList& pairs);
  /// Searches along the present course of each ball `a`, which cannot meet its `b`.
  void look_ahead(PairList& balls, Sight sight = Sight::near_if_busy);
  void look_ahead(std::span<const Index> balls);

  /// Defers both balls of each pair that hits.
  void defer_hits(PairList& pairs);
  void defer(Index ball);

  // For the next pass to take.
  std::vector<Index> deferred;
  std::vector<Rover> rovers;

 private:
  /// A course that an impact has ended.
  struct Ending {
    Index ball = 0;
    float time = 0;
  };

  void look_for_balls();
  /// Returns false if a ball that it may meet is another thread's.
  bool look_for_rovers(Index path);
  void foresee_pasts();
  void foresee_sides(Index ball, Index id, bool pressed);
  void foresee_circles(Pairs pairs, Timing timing);

  Playfield& field_;
  Agenda& agenda_;
  Timing timing_;
  Span span_;
  Ground ground_;
  BoxIndex rover_index_;
  Paths paths_;
  PairList lookers_;
  PairList candidates_;
  PairList closing_;
  PairList ahead_;  // the second ball's clock is later than the first's
  PairList near_obstacles_;
  PairList far_ends_;
  PairList pressed_;
  Hits hits_;
  std::vector<Course> pasts_;
  std::vector<Ending> endings_;
};

}  // namespace ballworld::sim::physics
