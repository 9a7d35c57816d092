#pragma once

#include <vector>

#include "sim/physics/agenda.hpp"
#include "sim/physics/history.hpp"
#include "sim/physics/obstacles.hpp"
#include "sim/physics/pair_search.hpp"

namespace ballworld::sim::physics {

/// What the threads that play a zone's impacts share. Each changes only its own balls' parts.
struct Playfield {
  Flight& flight;
  const Obstacles& obstacles;
  PairSearch& search;
  const Kernels& kernels;
  History history;
  std::vector<Agenda::Due> due;
  BoxIndex earlier_rovers;  // from the passes before this one

  /// Empties an index for the rovers among so many balls.
  void reset_index(BoxIndex& rovers, Index balls) const {
    rovers.reset(6 * std::max(search.grid().reach, kMinRadius), balls / 64);
  }
};

}  // namespace ballworld::sim::physics
