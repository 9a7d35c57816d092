#pragma once

#include <vector>

#include "sim/physics/playfield.hpp"

namespace ballworld::sim::physics {

/// What impacts do to balls. Each ends a course, which goes into the history, and begins another.
class Collisions {
 public:
  struct Halt {
    Index ball = 0;
    Index past = 0;  // of the course on which it waits
    Vec velocity;    // to go on with in the next slice
  };

  explicit Collisions(Playfield& field) : field_(field) {}

  /// No ball may be in two impacts of a batch.
  void hit_balls(Agenda::Batch batch);
  void hit_obstacles(Agenda::Batch batch);

  /// The balls that have a new course, each with one that it cannot meet, or with itself.
  PairList changed;
  // For the end of the slice to take. Some of these impacts may have been undone.
  std::vector<Halt> halts;
  std::vector<Index> struck_sleepers;

 private:
  void hit_halted(Index ball, Index halted);
  void hit_obstacle(const Impact& impact);
  /// Bounces a ball off something fixed that lies in the direction `towards`.
  void bounce(Course& course, Vec velocity, Vec towards) const;
  /// Applies the limits to a ball after an impact. Returns whether its course stays as it is.
  bool conclude(Index ball, Course& course);
  /// A supported ball that was knocked off its support must feel gravity again.
  bool let_fall(Course& course) const;
  void halt(Index ball);

  Playfield& field_;
  PairList pairs_;
};

}  // namespace ballworld::sim::physics
