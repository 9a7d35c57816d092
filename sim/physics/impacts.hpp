#pragma once

#include <vector>

#include "sim/physics/impact_queue.hpp"
#include "sim/physics/neighbours.hpp"

namespace ballworld::sim::physics {

/// Plays out the impacts among one span of balls, in order and each at its own time. It touches no
/// ball outside the span: a ball that might meet one is deferred to a later pass.
class Impacts {
 public:
  /// A ball whose path has left the part of the grid where searches look for it.
  struct Rover {
    Box path;
    Index ball = 0;
  };

  struct Halt {
    Index ball = 0;
    Vec velocity;  // to go on with in the next tick
  };

  /// What passes leave for the zone to collect.
  struct Outcome {
    std::vector<Index> deferred;
    std::vector<Rover> rovers;
    std::vector<Halt> halts;
    std::vector<Index> woken;
    std::vector<Index> struck_pegs;
  };

  Impacts(Flight& flight, const Obstacles& obstacles, const PairSearch& search,
          const BoxIndex& earlier_rovers, bool simd)
      : flight_(flight),
        obstacles_(obstacles),
        search_(search),
        earlier_rovers_(earlier_rovers),
        kernels_(kernels_for(simd)) {}

  /// In a `late` pass, some balls are already further on in the tick than the deferred ones.
  void begin(Span span, bool late);
  void foresee(const Neighbours& neighbours);
  /// Has `play` look for what a ball will hit from its clock on.
  void look_ahead(Index ball);
  /// Leaves a ball, whose course holds until `time`, to the next pass.
  void defer(Index ball, float time);
  void play();

  [[nodiscard]] Outcome& outcome() { return outcome_; }

 private:
  void foresee_pair(Index a, Index b);
  void foresee_obstacle(Index ball, Index id);
  /// Looks ahead for every ball in `courses_`, and empties it.
  void follow_courses();
  /// A supported ball that was knocked off its support must feel gravity again.
  void let_fall(Index ball);
  void look_for_balls();
  void look_for_rovers(Index course);

  void hit_ball(const Impact& impact);
  void hit_halted(Index ball, Index halted, float time);
  void hit_obstacle(const Impact& impact);
  /// Bounces a ball off something fixed that lies in the direction `towards`.
  void bounce(Index ball, const Motion& motion, Vec towards);
  /// Brings a ball's clock to its impact, and voids all that was foreseen for it.
  void count_impact(Index ball, float time);
  void halt(Index ball);

  Flight& flight_;
  const Obstacles& obstacles_;
  const PairSearch& search_;
  const BoxIndex& earlier_rovers_;
  const Kernels& kernels_;
  Span span_;
  Span inner_;  // runs within this can be read, to the end of their last block
  bool late_ = false;
  ImpactQueue queue_;
  BoxIndex rovers_;
  Collisions collisions_;
  Courses courses_;
  std::vector<Index> spent_;  // balls to halt
  float fastest_ = 0;         // no ball in `courses_` was faster
  PairList met_;
  Obstacles::Scratch scratch_;
  Outcome outcome_;
};

/// When two balls hit, from the later of their clocks on; a tick or more if they do not.
[[nodiscard]] float time_of_impact(const Flight& flight, Index a, Index b);
/// The same for a pair as it was first found, which is quicker.
[[nodiscard]] float time_of_impact(const Flight& flight, const NearPair& pair);

}  // namespace ballworld::sim::physics
