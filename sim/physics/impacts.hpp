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
        kernels_(search_kernels(simd)) {}

  /// In a `late` pass, some balls are already further on in the tick than the deferred ones.
  void begin(Span span, bool late);
  void foresee(const Neighbours& neighbours);
  /// Looks for what a ball will hit from its clock on.
  void look_ahead(Index ball);
  /// Leaves a ball, whose course holds until `time`, to the next pass.
  void defer(Index ball, float time);
  void play();

  [[nodiscard]] Outcome& outcome() { return outcome_; }

 private:
  void foresee_pair(Index a, Index b);
  void foresee_obstacle(Index ball, Index id);
  /// Returns false if the ball had to be deferred.
  bool look_for_balls(Index ball, const Box& path);
  [[nodiscard]] bool roves(Index ball, const Box& path) const;

  void hit_ball(const Impact& impact);
  void hit_obstacle(const Impact& impact);
  void redirect(Index ball, Motion motion, float time, bool must_halt);

  Flight& flight_;
  const Obstacles& obstacles_;
  const PairSearch& search_;
  const BoxIndex& earlier_rovers_;
  const SearchKernels& kernels_;
  Span span_;
  Span inner_;  // runs within this can be read, to the end of their last block
  bool late_ = false;
  ImpactQueue queue_;
  BoxIndex rovers_;
  std::vector<Span> runs_;
  IndexList crossed_;
  Outcome outcome_;
};

/// When two balls hit, from the later of their clocks on; a tick or more if they do not.
[[nodiscard]] float time_of_impact(const Flight& flight, Index a, Index b);
/// The same for a pair as it was first found, which is quicker.
[[nodiscard]] float time_of_impact(const Flight& flight, const NearPair& pair);

}  // namespace ballworld::sim::physics
