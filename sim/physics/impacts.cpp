#include "sim/physics/impacts.hpp"

namespace ballworld::sim::physics {
namespace {

/// A round plays impacts that are at most a window after the earliest. The window narrows while
/// more than one change of course in this many is undone.
constexpr Index kChangesPerUndoing = 16;
constexpr float kLeastWindow = kTick / 32;

/// Whether both balls are on the impact's courses. A deferred ball finds its impacts again in the
/// next pass.
bool is_current(const Course* courses, const Impact& impact) {
  const Course& a = courses[impact.a];
  const Course& b = courses[impact.b];
  return ((a.past ^ impact.past_a) | (b.past ^ impact.past_b) |
          ((a.flags | b.flags) & kDeferred)) == 0;
}

}  // namespace

void Impacts::begin(Span span) {
  span_ = span;
  foresight.begin(span);
}

void Impacts::play() {
  const auto current = [courses = field_.flight.courses.data()](const Impact& impact) {
    return is_current(courses, impact);
  };
  const auto late = [&](const Impact& impact) { return still_late(impact); };
  const auto stands = [&](Agenda::Kind kind, const Impact& impact) {
    return kind == Agenda::kLate ? late(impact) : current(impact);
  };
  float window = kTick;
  while (const std::optional<float> earliest = agenda_.begin_round(stands)) {
    const float horizon = *earliest + window;
    changes_ = undone_ = 0;
    agenda_.take(Agenda::kLate, horizon, late, [&](Agenda::Batch batch) {
      collisions.hit_balls(go_back_to(batch));
      follow_changed();
    });
    agenda_.take(Agenda::kPair, horizon, current, [&](Agenda::Batch batch) {
      collisions.hit_balls(batch);
      follow_changed();
    });
    agenda_.take(Agenda::kObstacle, horizon, current, [&](Agenda::Batch batch) {
      collisions.hit_obstacles(batch);
      follow_changed();
    });
    agenda_.take(Agenda::kReminder, horizon, current, [&](Agenda::Batch batch) {
      for (const Impact* reminder : batch) {
        collisions.changed.add(reminder->a, reminder->a);
      }
      follow_changed(Foresight::Sight::far);
    });
    window = std::clamp(undone_ * kChangesPerUndoing > changes_ ? window / 2 : window * 1.25F,
                        kLeastWindow, kTick);
  }
}

void Impacts::follow_changed(Foresight::Sight sight) {
  PairList& changed = collisions.changed;
  changes_ += changed.count;
  for (const Index ball : std::span(changed.a).first(changed.count)) {
    agenda_.free(ball);
  }
  foresight.look_ahead(changed, sight);
  changed.count = 0;
}

bool Impacts::still_late(const Impact& impact) const {
  const std::vector<Course>& courses = field_.flight.courses;
  Course course = courses[impact.b];
  while (course.clock > impact.time) {
    course = field_.history.before(impact.b, course);
  }
  return courses[impact.a].past == impact.past_a && course.past == impact.past_b &&
         !courses[impact.a].has(kDeferred) && !course.has(kDeferred);
}

Agenda::Batch Impacts::go_back_to(Agenda::Batch batch) {
  const Course* courses = field_.flight.courses.data();
  for (const Impact* impact : batch) {
    while (courses[impact->b].past != impact->past_b && still_late(*impact)) {
      if (!undo_last(impact->b)) {
        foresight.defer(impact->a);
      }
    }
  }
  // The batch's own balls change when they hit, or else must look ahead again to be free.
  PairList& changed = collisions.changed;
  changed.keep([&](Index ball, Index) { return !agenda_.holds(ball); });
  changed.drop_repeats(0);
  std::size_t playable = 0;
  for (const Impact* impact : batch) {
    if (is_current(courses, *impact)) {
      batch[playable++] = impact;
    } else {
      changed.add(impact->a, impact->a);
      changed.add(impact->b, impact->b);
    }
  }
  return batch.first(playable);
}

bool Impacts::undo_last(Index ball) {
  std::vector<Course>& courses = field_.flight.courses;
  History& history = field_.history;
  const auto last_partner = [&](Index of) { return history.partner(of, courses[of].past); };
  const auto undo = [&](Index of) {
    history.undo(of, courses[of]);
    collisions.changed.add(of, of);
    ++undone_;
  };
  for (undoing_.assign(1, ball); !undoing_.empty();) {
    const Index top = undoing_.back();
    if (const Index partner = last_partner(top); (partner & History::kObstacle) == 0) {
      if (!span_.has(partner)) {
        return false;
      }
      if (last_partner(partner) != top) {
        undoing_.push_back(partner);
        continue;
      }
      undo(partner);
    }
    undo(top);
    undoing_.pop_back();
  }
  return true;
}

}  // namespace ballworld::sim::physics
