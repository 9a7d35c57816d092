#pragma once

#include <array>
#include <span>
#include <vector>

#include "sim/physics/contact_memory.hpp"
#include "sim/physics/flight.hpp"
#include "sim/physics/kernels/kernels.hpp"
#include "sim/physics/obstacles.hpp"

namespace ballworld::sim::physics {

/// A resting contact. Ball `a` is the one that `ContactMemory` keeps it with.
struct Contact {
  static constexpr Index kFixed = ~Index{0};

  Index a = 0;
  Index b = kFixed;
  Index key = 0;
  Touch touch;
  float share = 1;
  float push = 0;
};

/// Solves resting contacts as soft constraints, in substeps. It leaves each ball that they act on
/// with a straight course to the place where they put it.
class Contacts {
 public:
  Contacts(Flight& flight, ContactMemory& memory, Engine engine)
      : flight_(flight), memory_(memory), engine_(engine) {}

  /// Forgets every contact. There is a group for each strip, then one for the seams between them.
  void begin(const Parts& strips);

  /// Threads may add at once to different strips, but not to the seams.
  void add(std::size_t group, std::span<const Contact> contacts);

  void solve();

  /// The balls of a strip that contacts took so far off course that they may meet others
  /// unforeseen.
  [[nodiscard]] std::span<const Index> strayed(std::size_t strip) const {
    return groups_[strip].strayed;
  }
  /// Once the balls are at the end of the tick, gives those that nothing hit their last velocity.
  void finish(std::size_t strip);

 private:
  static constexpr Index kColours = 31;  // contacts beyond these get a block each

  struct Colour {
    std::vector<ContactBlock> room;
    Index lanes = 0;  // in use

    [[nodiscard]] std::span<ContactBlock> blocks() {
      return {room.data(), (lanes + kBlock - 1) / kBlock};
    }
  };

  struct Group {
    std::array<Colour, kColours + 1> colours;
    Index colour_count = 0;
    std::vector<Index> chosen;  // the colour of each contact being added
    Index anchor = 0;           // a body that never moves
    Span span;
    Members members;               // of `span`
    std::vector<Index> supported;  // the members that contacts acted on
    std::vector<Index> strayed;

    [[nodiscard]] std::span<Colour> used() { return {colours.data(), colour_count}; }
  };

  template <class Work>
  void for_groups(const Work& work);
  void gather_bodies(Group& group);
  void set_courses(Group& group);
  void remember(Group& group);

  Flight& flight_;
  ContactMemory& memory_;
  Engine engine_;
  std::vector<Group> groups_;
  std::vector<Index> colours_;  // for each ball, a bit for each colour in use
  std::vector<Body> bodies_;
  bool unsolved_ = false;
};

}  // namespace ballworld::sim::physics
