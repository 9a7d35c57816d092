#pragma once

#include <vector>

#include "sim/physics/contacts.hpp"
#include "sim/physics/pair_search.hpp"

namespace ballworld::sim::physics {

/// Two balls that come close in this tick.
struct NearPair {
  Index a = 0;
  Index b = 0;
  float time = 0;  // of their impact, if neither leaves its course; a tick or more for none
};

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
  };

  std::vector<NearPair> pairs;
  PairList obstacles;  // a ball, and an obstacle that it comes close to
  std::vector<Overlap> overlaps;
  std::vector<Index> embedded;   // balls deep in an obstacle
  std::vector<Index> disturbed;  // sleepers that a waking ball comes close to
  PairList crossing;             // envelopes that overlap, with `b` in another strip

  void clear();
  /// Sorts out pairs whose envelopes overlap, adding contacts to `group`. Each `a` is in `own`.
  void add_pairs(const Zone& zone, PairList& candidates, Span own, std::size_t group);
  void add_obstacles(const Zone& zone, const Discs& envelopes, Span span, std::size_t group);

  PairList candidates_found;

 private:
  void classify(const Zone& zone, Index a, Index b, Touch touch, float approach);

  Obstacles::Scratch scratch_;
  std::vector<Contact> contacts_;  // room for those of one chunk
  std::size_t contact_count_ = 0;
};

}  // namespace ballworld::sim::physics
