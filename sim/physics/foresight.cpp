#include "sim/physics/foresight.hpp"

namespace ballworld::sim::physics {
namespace {

/// Inelastic clumps would collide without end, ever more gently. After a few impacts in one tick,
/// approaches below this speed wait for the next.
constexpr float kClumpSpeed = 3;

constexpr Index kBusyImpacts = 3;
constexpr float kBusySight = 0.5F;  // in radii

Timing timing_for(const Flight& flight) {
  const Laws& laws = flight.laws;
  return {flight.slice.seconds(), laws.gravity, laws.resting_speed,
          laws.restitution < 1 ? std::max(laws.resting_speed, kClumpSpeed) : laws.resting_speed};
}

}  // namespace

void Foresight::begin(Span span) {
  span_ = span;
  timing_ = timing_for(field_.flight);
  if (!field_.flight.laws.lone) {
    ground_ = field_.search.ground(span);
    field_.reset_index(rover_index_, span.size());
  }
}

void Foresight::foresee_pairs(PairList& pairs) {
  const Course* courses = field_.flight.courses.data();
  pairs.for_batches([&](Pairs batch) {
    field_.kernels.time_balls(courses, courses, batch, timing_, hits_);
    agenda_.add(Agenda::kPair, hits_.count, [&](Index k) {
      const Index a = hits_.a[k];
      const Index b = hits_.b[k];
      return Impact{hits_.time[k], a, b, courses[a].past, courses[b].past};
    });
  });
}

void Foresight::foresee_obstacles(PairList& pairs) {
  const Course* courses = field_.flight.courses.data();
  const Obstacles& obstacles = field_.obstacles;
  pairs.for_batches([&](Pairs batch) {
    foresee_circles(batch, timing_);
    far_ends_.count = 0;
    pressed_.count = 0;
    for (Index pair = 0; pair < batch.count; ++pair) {
      const Index ball = batch.a[pair];
      const Index id = batch.b[pair];
      const bool pressed = courses[ball].has(kHeld | kEased);
      pressed_.add(ball, id, pressed ? 1 : 0);
      if (!obstacles.is_round(id)) {
        foresee_sides(ball, id, pressed);
      }
    }
    far_ends_.for_batches([&](Pairs ends) { foresee_circles(ends, timing_); });
    // However slowly a ball is pressed into an obstacle, its inner half stays out.
    pressed_.for_batches([&](Pairs ends) {
      foresee_circles(ends, {timing_.end, timing_.gravity, kStill, kStill, 0.5F});
    });
  });
}

void Foresight::foresee_sides(Index ball, Index id, bool pressed) {
  const Laws& laws = field_.flight.laws;
  const Course& course = field_.flight.courses[ball];
  const Motion motion = laws.motion(course);
  float wait = field_.obstacles.time_to_side(id, motion, course.radius, laws.resting_speed);
  if (id >= Obstacles::kWalls) {
    far_ends_.add(ball, id + 1);
    if (pressed) {
      pressed_.add(ball, id + 1);
      wait = std::min(wait, field_.obstacles.time_to_side(id, motion, course.radius / 2, kStill));
    }
  }
  if (const float time = course.clock + wait; time < timing_.end) {
    agenda_.add(Agenda::kObstacle, 1,
                [&](Index) { return Impact{time, ball, ball, course.past, course.past, id}; });
  }
}

void Foresight::foresee_circles(Pairs pairs, Timing timing) {
  const Course* courses = field_.flight.courses.data();
  field_.kernels.time_circles(courses, field_.obstacles.circles(), pairs, timing, hits_);
  agenda_.add(Agenda::kObstacle, hits_.count, [&](Index k) {
    const Index ball = hits_.a[k];
    const Index past = courses[ball].past;
    return Impact{hits_.time[k], ball, ball, past, past, field_.obstacles.owner(hits_.b[k])};
  });
}

void Foresight::look_ahead(std::span<const Index> balls) {
  lookers_.count = 0;
  for (const Index ball : balls) {
    lookers_.add(ball, ball);
  }
  look_ahead(lookers_);
}

void Foresight::look_ahead(PairList& balls, Sight sight) {
  const Flight& flight = field_.flight;
  const Laws& laws = flight.laws;
  const Tracing tracing{timing_.end, laws.gravity, laws.padding(),
                        sight == Sight::far ? kNoLimit : kBusyImpacts, kBusySight};
  balls.for_batches([&](Pairs batch) {
    paths_.count = batch.count;
    std::copy_n(batch.a, batch.count + kBlock, paths_.ball.begin());
    std::copy_n(batch.b, batch.count + kBlock, paths_.ignored.begin());
    Picks cut_short;
    field_.kernels.trace(flight.courses.data(), tracing, paths_, cut_short);
    agenda_.add(Agenda::kReminder, cut_short.count, [&](Index pick) {
      const Index path = cut_short.places[pick];
      const Index ball = paths_.ball[path];
      const Index past = flight.courses[ball].past;
      return Impact{paths_.until[path], ball, ball, past, past};
    });
    if (!laws.lone) {
      look_for_balls();
    }
    near_obstacles_.count = 0;
    field_.obstacles.find_pieces(paths_, near_obstacles_);
    field_.obstacles.name_owners(near_obstacles_, 0);
    field_.obstacles.find_walls(paths_, near_obstacles_);
    foresee_obstacles(near_obstacles_);
  });
}

void Foresight::look_for_balls() {
  const Kernels& kernels = field_.kernels;
  const GridView& grid = field_.search.grid();
  Footprints& footprints = field_.search.footprints();
  Picks unusual;
  kernels.extend(grid, ground_, paths_, footprints, unusual);
  candidates_.count = 0;
  for (Index pick = unusual.count; pick-- > 0;) {
    const Index path = unusual.places[pick];
    if ((paths_.status[path] & Paths::kForeign) != 0 || !look_for_rovers(path)) {
      defer(paths_.ball[path]);
      paths_.remove(path);
    }
  }
  kernels.probe_balls(grid, footprints, paths_, grid.crowd, candidates_);
  closing_.count = 0;
  ahead_.count = 0;
  candidates_.for_batches([&](Pairs batch) {
    kernels.sift_closing(field_.flight.courses.data(), batch,
                         {timing_.end, field_.flight.laws.touching}, closing_, ahead_);
  });
  foresee_pairs(closing_);
  foresee_pasts();
}

bool Foresight::look_for_rovers(Index path) {
  const Index ball = paths_.ball[path];
  const Box box = paths_.box(path);
  bool listed = false;
  const auto foreign = [&](Index other, const Box& listed_box) {
    if (other == ball) {
      listed |= listed_box.holds(box);
    } else if (span_.has(other)) {
      candidates_.add(ball, other);
    }
    return !span_.has(other);
  };
  if (field_.search.guest_index().any(box, PairSearch::kGuestCrowd, foreign) ||
      field_.earlier_rovers.any(box, PairSearch::kGuestCrowd, foreign) ||
      rover_index_.any(box, PairSearch::kGuestCrowd, foreign)) {
    return false;
  }
  if ((paths_.status[path] & Paths::kRoves) != 0 && !listed) {
    // Room to spare keeps a ball that rattles in one place from being listed again and again.
    const Box roomy = box.grown(field_.flight.courses[ball].radius / 2);
    rovers.push_back({field_.search.watch(roomy, span_) ? roomy : box, ball});
    rover_index_.insert(rovers.back().path, ball);
  }
  return true;
}

void Foresight::foresee_pasts() {
  const Course* courses = field_.flight.courses.data();
  pasts_.clear();
  endings_.clear();
  candidates_.count = 0;
  for (Index pair = 0; pair < ahead_.count; ++pair) {
    const Index a = ahead_.a[pair];
    const Index b = ahead_.b[pair];
    Course course = courses[b];
    do {
      candidates_.add(a, static_cast<Index>(pasts_.size()));
      endings_.push_back({b, course.clock});
      pasts_.push_back(course = field_.history.before(b, course));
    } while (course.clock > courses[a].clock);
  }
  candidates_.for_batches([&](Pairs batch) {
    field_.kernels.time_balls(courses, pasts_.data(), batch, timing_, hits_);
    for (Index k = 0; k < hits_.count; ++k) {
      const Index a = hits_.a[k];
      const Ending ending = endings_[hits_.b[k]];
      if (hits_.time[k] < ending.time) {
        agenda_.add(Agenda::kLate, 1, [&](Index) {
          return Impact{hits_.time[k], a, ending.ball, courses[a].past, pasts_[hits_.b[k]].past};
        });
      }
    }
  });
}

void Foresight::defer_hits(PairList& pairs) {
  const Course* courses = field_.flight.courses.data();
  pairs.for_batches([&](Pairs batch) {
    field_.kernels.time_balls(courses, courses, batch, timing_, hits_);
    for (Index k = 0; k < hits_.count; ++k) {
      defer(hits_.a[k]);
      defer(hits_.b[k]);
    }
  });
}

void Foresight::defer(Index ball) {
  Course& course = field_.flight.courses[ball];
  if (!course.has(kDeferred)) {
    course.flags |= kDeferred;
    deferred.push_back(ball);
  }
}

}  // namespace ballworld::sim::physics
