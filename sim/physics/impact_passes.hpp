#pragma once

#include <deque>
#include <span>
#include <utility>
#include <vector>

#include "sim/physics/impacts.hpp"

namespace ballworld::sim::physics {

/// Plays out a tick's impacts on several threads: first within each strip, then what that deferred
/// within strips laid across the seams, and last whatever is left, on one thread.
class ImpactPasses {
 public:
  ImpactPasses(Flight& flight, const Obstacles& obstacles, const PairSearch& search, Engine engine)
      : flight_(flight), obstacles_(obstacles), search_(search), engine_(engine) {}

  /// `groups` has the neighbours of each strip and then of the seams. `eased` rises.
  void play(const Parts& strips, std::span<const Neighbours> groups, const Contacts& contacts,
            std::span<const Index> eased);

  /// Hands over what the last `play` left, and forgets it.
  template <class Collect>
  void collect(const Collect& collect) {
    for (Impacts& player : players_) {
      Impacts::Outcome& outcome = player.outcome();
      collect(std::as_const(outcome));
      outcome.halts.clear();
      outcome.woken.clear();
      outcome.struck_pegs.clear();
    }
  }

 private:
  void watch_guests();
  void defer_seams(const Neighbours& seams);
  /// Gathers the last pass's deferred balls and rovers. Returns whether any ball is deferred.
  bool gather_deferred();
  void play_deferred(Impacts& player, Span span);

  Flight& flight_;
  const Obstacles& obstacles_;
  const PairSearch& search_;
  Engine engine_;
  std::deque<Impacts> players_;
  BoxIndex rovers_;
  std::vector<Index> deferred_;
};

}  // namespace ballworld::sim::physics
