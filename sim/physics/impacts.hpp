#pragma once

#include <vector>

#include "sim/physics/collisions.hpp"
#include "sim/physics/foresight.hpp"

namespace ballworld::sim::physics {

/// Plays out the impacts among one span of balls, each at its own time. A round plays many that
/// seem unrelated, without regard to order. If a deflected ball then turns out to hit another
/// before an impact that was played, that impact is undone, with all that followed from it.
class Impacts {
  Agenda agenda_;

 public:
  explicit Impacts(Playfield& field)
      : agenda_(field.due), collisions(field), foresight(field, agenda_), field_(field) {}

  /// No other thread may be at work.
  void begin(Span span);
  /// Plays what `foresight` has foreseen, and all that follows.
  void play();

  Collisions collisions;
  Foresight foresight;

 private:
  void follow_changed(Foresight::Sight sight = Foresight::Sight::near_if_busy);
  /// Whether both courses of a late impact still hold at its time.
  [[nodiscard]] bool still_late(const Impact& impact) const;
  /// Undoes the impacts that each `b` has had since, and returns those that can then be played.
  Agenda::Batch go_back_to(Agenda::Batch batch);
  /// Returns false if it cannot, because another thread's ball took part in what followed.
  bool undo_last(Index ball);

  Playfield& field_;
  Span span_;
  std::vector<Index> undoing_;
  Index changes_ = 0;  // of course, in this round
  Index undone_ = 0;   // those of them that went back
};

}  // namespace ballworld::sim::physics
