#pragma once

#include <vector>

#include "sim/physics/contacts.hpp"
#include "sim/physics/pair_search.hpp"

namespace ballworld::sim::physics {

/// Two balls that overlap too deeply to be a contact.
struct Overlap {
  Index a = 0;
  Index b = 0;
  Touch touch;
};

/// What the balls of one strip, or of the seams between strips, are about to meet. Finding it out
/// changes no ball.
struct Neighbours {
  /// What every strip reads.
  struct Zone {
    const Flight& flight;
    const Obstacles& obstacles;
    const ContactMemory& memory;
    Contacts& contacts;
    const Kernels& kernels;
    bool has_sleepers;
  };

  PairList pairs;      // balls that come close
  PairList obstacles;  // a ball, and an obstacle that it comes close to
  std::vector<Overlap> overlaps;
  std::vector<Index> embedded;   // balls deep in an obstacle
  std::vector<Index> disturbed;  // sleepers that a waking ball comes close to
  PairList crossing;             // balls that come close, with `b` in another strip
  PairList candidates;

  /// The obstacles are found once in a tick, while the balls are sorted.
  void clear_obstacles();
  void find_obstacles(const Zone& zone, const Paths& paths);

  /// The rest is found again if it wakes a ball.
  void clear();
  /// Sorts out pairs whose boxes overlap, adding contacts to `group`. Each `a` is in `own`.
  void add_pairs(const Zone& zone, PairList& found, Span own, std::size_t group);
  void add_obstacle_contacts(const Zone& zone, std::size_t group);

 private:
  void add_contacts(const Zone& zone, Pairs batch, std::size_t group);

  PairList touching_;
  std::vector<Overlap> reached_;  // a ball, and an obstacle that it may rest on
  std::size_t reached_count_ = 0;
  std::vector<Contact> contacts_;  // room for those of one batch
};

}  // namespace ballworld::sim::physics
