#pragma once

#include <bit>
#include <span>
#include <vector>

#include "sim/physics/course.hpp"

namespace ballworld::sim::physics {

/// The courses that impacts have ended in this slice, so that any impact can be undone. Threads may
/// use it at once for balls in different `Parts`.
class History {
 public:
  static constexpr Index kObstacle = 1U << 31U;  // a partner with this bit is an obstacle
  static constexpr Index kUndone = kObstacle - 1;

  /// A course, with what ended it in place of the radius.
  struct alignas(32) Entry {
    Vec place;
    Vec velocity;
    Index partner;
    float clock;
    Index past;
    std::uint16_t flags;
    std::uint16_t impacts;
  };

  void reset(Index balls) {
    logs_.resize(balls / Parts::kGrain + 1);
    for (Log& log : logs_) {
      log.count = 0;
    }
  }

  /// Ends the course of `ball` at `time`, and begins one that is so far the same.
  [[gnu::always_inline]] void end(Index ball, Course& course, Index partner, float time) {
    Log& log = logs_[ball / Parts::kGrain];
    if (log.count == log.size) [[unlikely]] {
      log.grow();
    }
    Entry& entry = log.room[log.count] = std::bit_cast<Entry>(course);
    entry.partner = partner;
    course.past = ++log.count;
    course.clock = time;
    ++course.impacts;
  }

  /// What the ball hit to begin the course that has this `past`, or `kUndone`.
  [[nodiscard]] Index partner(Index ball, Index past) const { return entry(ball, past).partner; }

  /// The course before one that an impact began.
  [[nodiscard]] Course before(Index ball, const Course& course) const {
    const Entry& old = entry(ball, course.past);
    return {old.place, old.velocity, course.radius, old.clock, old.past, old.flags, old.impacts};
  }

  void undo(Index ball, Course& course) {
    logs_[ball / Parts::kGrain].room[course.past - 1].partner = kUndone;
    course = before(ball, course);
  }

  /// Visits the partner in every impact that stands.
  template <class Visit>
  void for_each_partner(const Visit& visit) const {
    for (const Log& log : logs_) {
      for (const Entry& entry : std::span(log.room).first(log.count)) {
        visit(entry.partner);
      }
    }
  }

 private:
  struct alignas(64) Log {
    std::vector<Entry> room;
    Index size = 0;
    Index count = 0;

    [[gnu::noinline]] void grow() { room.resize(size += size / 4 + 64); }
  };

  [[nodiscard]] const Entry& entry(Index ball, Index past) const {
    return logs_[ball / Parts::kGrain].room[past - 1];
  }

  std::vector<Log> logs_;
};

}  // namespace ballworld::sim::physics
