#pragma once

#include <array>
#include <bit>
#include <limits>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "sim/physics/course.hpp"

namespace ballworld::sim::physics {

/// An impact foreseen between two courses, each named by its ball and its `past`.
struct Impact {
  float time = 0;
  Index a = 0;
  Index b = 0;  // `a` again, if it hits an obstacle
  Index past_a = 0;
  Index past_b = 0;
  Index obstacle = 0;
};

/// The impacts foreseen among one span of balls. Each round goes through them once, and takes those
/// that come first for both their balls, whatever their times.
class Agenda {
 public:
  enum Kind : std::uint8_t {
    kLate,  // with a course of `b` that an impact has ended since; that one must be undone
    kPair,
    kObstacle,
    kReminder,  // no impact: its ball's path has been searched only so far
    kKinds,
  };

  using Batch = std::span<const Impact*>;

  /// When a ball's first impact is: the bits of a time, which rise with it.
  using Due = std::int32_t;
  static constexpr Due kFree = std::numeric_limits<Due>::max();

  /// `due` is for each ball of the zone. All are free while no agenda has impacts.
  explicit Agenda(std::vector<Due>& due) : due_(due) {}

  /// Adds `make(k)` for each k below `count`, for the next round.
  template <class Make>
  void add(Kind kind, Index count, const Make& make) {
    Impact* added = next_[kind].extend(count);
    for (Index k = 0; k < count; ++k) {
      added[k] = make(k);
    }
    note(std::span(added, count));
  }

  /// Drops the impacts for which `stands(kind, impact)` no longer holds. Returns the time of the
  /// earliest one left, if any.
  template <class Stands>
  std::optional<float> begin_round(const Stands& stands) {
    std::swap(round_, next_);
    if (std::exchange(stale_, false)) {
      for (const Kind kind : {kLate, kPair, kObstacle, kReminder}) {
        List& list = round_[kind];
        Impact* kept = list.room.data();
        for (const Impact& impact : list.view()) {
          free(impact.a);
          free(impact.b);
          const bool wanted = stands(kind, impact);
          *kept = impact;
          kept += wanted ? 1 : 0;
        }
        list.count = static_cast<Index>(kept - list.room.data());
      }
      earliest_ = kFree;
      for (const List& list : round_) {
        note(list.view());
      }
    }
    for (List& list : next_) {
      list.count = 0;
    }
    const Due earliest = std::exchange(earliest_, kFree);
    return earliest == kFree ? std::nullopt : std::optional(std::bit_cast<float>(earliest));
  }

  /// Calls `play` with batches of the round's impacts that are no later than `horizon`, that still
  /// stand, and that come first for both their balls. It must `free` those balls.
  template <class Stands, class Play>
  void take(Kind kind, float horizon, const Stands& stands, const Play& play) {
    const List& list = round_[kind];
    for_chunks({0, list.count}, kTaken, [&](Span batch) {
      std::array<const Impact*, kTaken> taken;
      Index count = 0;
      Due* due = due_.data();
      Impact* left = next_[kind].extend(batch.size());
      for (const Impact& impact : list.view().subspan(batch.begin, batch.size())) {
        const Due due_a = due[impact.a];
        const Due due_b = due[impact.b];
        const Due limit = std::min({due_a, due_b, std::bit_cast<Due>(horizon)});
        const Due first = Due{stands(impact)} & Due{std::bit_cast<Due>(impact.time) <= limit};
        due[impact.a] = due_a | -first;
        due[impact.b] = due_b | -first;
        taken[count] = &impact;
        count += first;
        *left = impact;
        left += 1 - first;
      }
      next_[kind].count -= count;
      stale_ = true;
      if (count > 0) {
        play(Batch(taken.data(), count));
      }
    });
  }

  /// Whether the ball is in an impact of the batch being played.
  [[nodiscard]] bool holds(Index ball) const { return due_[ball] < 0; }
  void free(Index ball) { due_[ball] = kFree; }

 private:
  static constexpr Index kTaken = kBatch / 2;  // each may change two balls

  struct List {
    std::vector<Impact> room;
    Index count = 0;

    [[nodiscard]] std::span<const Impact> view() const { return {room.data(), count}; }
    Impact* extend(Index more) {
      if (room.size() < count + more) {
        room.resize(2 * (count + more));
      }
      return room.data() + std::exchange(count, count + more);
    }
  };

  void note(std::span<const Impact> impacts) {
    Due* due = due_.data();
    Due earliest = earliest_;
    for (const Impact& impact : impacts) {
      const auto time = std::bit_cast<Due>(impact.time);
      const Index a = impact.a;
      const Index b = impact.b;
      const Due due_a = std::min(due[a], time);
      const Due due_b = std::min(due[b], time);
      due[a] = due_a;
      due[b] = due_b;
      earliest = std::min(earliest, time);
    }
    earliest_ = earliest;
  }

  std::vector<Due>& due_;
  std::array<List, kKinds> round_;
  std::array<List, kKinds> next_;
  Due earliest_ = kFree;
  bool stale_ = false;  // impacts have been played, so some of the times in `due_` are too early
};

}  // namespace ballworld::sim::physics
