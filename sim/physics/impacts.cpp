#include "sim/physics/impacts.hpp"

#include <utility>

namespace ballworld::sim::physics {
namespace {

/// Inelastic clumps would collide without end, ever more gently. After a few impacts in one tick,
/// approaches below this speed wait for the next.
constexpr float kClumpSpeed = 3;
constexpr int kClumpImpacts = 4;

/// How many impacts a ball may have in one tick. A pile passes blows on through its contacts.
int impact_budget(const Flight& flight, Index ball) {
  const int for_size = static_cast<int>(flight.balls.radius[ball]) / 2;
  return for_size + (flight.has(ball, kEased) ? 4 : flight.has(ball, kHeld) ? 8 : 64);
}

}  // namespace

float time_of_impact(const Flight& flight, Index a, Index b) {
  const Laws& laws = flight.laws;
  const float now = std::max(flight.clock[a], flight.clock[b]);
  const Motion apart = (flight.motion(b) - flight.motion(a)).after(now);
  const float touching = flight.balls.radius[a] + flight.balls.radius[b];
  if (flight.has(a, kEased) && flight.has(b, kEased) &&
      length(apart.place) < touching - laws.margin) {
    return kNever;  // they are being parted
  }
  const bool clump =
      laws.restitution < 1 && std::min(flight.impacts[a], flight.impacts[b]) >= kClumpImpacts;
  const float min_speed = clump ? std::max(laws.resting_speed, kClumpSpeed) : laws.resting_speed;
  return now + time_to_circle(apart, touching, kTick - now, min_speed);
}

float time_of_impact(const Flight& flight, const NearPair& pair) {
  const unsigned flags_a = flight.flags[pair.a];
  const unsigned flags_b = flight.flags[pair.b];
  if (((flags_a | flags_b) & (kHeld | kEased)) == 0) {
    return pair.time;
  }
  const Vec velocity = flight.balls.velocity(pair.a) - flight.balls.velocity(pair.b);
  const float resting = flight.laws.resting_speed;
  if ((flags_a & flags_b & kHeld) != 0 && dot(velocity, velocity) <= resting * resting) {
    return kNever;
  }
  return time_of_impact(flight, pair.a, pair.b);
}

void Impacts::begin(Span span, bool late) {
  span_ = span;
  // Even an empty run at the very edge may lie in the next strip's ground.
  inner_ = {span.begin == 0 ? 0 : span.begin + 1,
            span.end == flight_.balls.count ? span.end : span.end - kBlock};
  late_ = late;
  queue_.clear();
  rovers_.reset(8 * std::max(search_.grid().reach, kMinRadius), span.size() / 64);
}

void Impacts::foresee(const Neighbours& neighbours) {
  for (const NearPair& pair : neighbours.pairs) {
    if (const float time = time_of_impact(flight_, pair); time < kTick) {
      queue_.push({time, pair.a, pair.b});
    }
  }
  for (Index pair = 0; pair < neighbours.obstacles.count; ++pair) {
    foresee_obstacle(neighbours.obstacles.a[pair], neighbours.obstacles.b[pair]);
  }
}

void Impacts::foresee_pair(Index a, Index b) {
  const auto expect = [&](float time) {
    queue_.push({time, a, b, flight_.impacts[a], flight_.impacts[b]});
  };
  if (const float time = time_of_impact(flight_, a, b); time < kTick) {
    expect(time);
  }
  const float now = flight_.clock[a];
  if (late_ && flight_.clock[b] > now) {
    // Where `b` was before its clock is forgotten. Taking it to have waited at the place that it
    // had reached keeps `a` from passing through it.
    const Motion apart =
        flight_.motion(a).after(now) - Motion{flight_.motion(b).after(flight_.clock[b]).place};
    const float touching = flight_.balls.radius[a] + flight_.balls.radius[b];
    const float span = flight_.clock[b] - now;
    const float wait = time_to_circle(apart, touching, span, flight_.laws.resting_speed);
    if (wait > 0 && wait < span) {
      expect(now + wait);
    }
  }
}

void Impacts::foresee_obstacle(Index ball, Index id) {
  const Laws& laws = flight_.laws;
  const float now = flight_.clock[ball];
  const float span = kTick - now;
  const Motion motion = flight_.motion(ball).after(now);
  const float radius = flight_.balls.radius[ball];
  float wait = obstacles_.time_to_hit(id, motion, radius, span, laws.resting_speed);
  if (wait >= span && flight_.has(ball, kHeld | kEased) && id >= Obstacles::kWalls) {
    // However slowly a ball is pressed into an obstacle, its inner half stays out.
    wait = obstacles_.time_to_hit(id, motion, radius / 2, span, kStill);
  }
  if (wait < span) {
    queue_.push({now + wait, ball, id, flight_.impacts[ball], 0, true});
  }
}

void Impacts::look_ahead(Index ball) {
  const Motion motion = flight_.motion(ball);
  const Box path = Box::between(motion.after(flight_.clock[ball]).place, motion.after(kTick).place)
                       .grown(flight_.balls.radius[ball] + flight_.laws.drop);
  if (flight_.laws.lone || look_for_balls(ball, path)) {
    obstacles_.for_each_near(path, [&](Index id) { foresee_obstacle(ball, id); });
  }
}

inline bool Impacts::roves(Index ball, const Box& path) const {
  const GridView& grid = search_.grid();
  const Vec home = search_.envelopes().place(ball);
  if (Box::around(home, grid.reach).holds(path)) {
    return false;
  }
  const CellRange own = grid.cells({home, home});
  const CellRange needed = grid.cells(path.grown(-grid.reach));
  return needed.first_cell < own.first_cell || needed.last_cell > own.last_cell ||
         needed.first_line < own.first_line || needed.last_line > own.last_line;
}

bool Impacts::look_for_balls(Index ball, const Box& path) {
  const Laws& laws = flight_.laws;
  const GridView& grid = search_.grid();
  const float now = flight_.clock[ball];
  const CellRange range = grid.cells(path.grown(grid.reach));
  // Three lines at least, so that the loops over them nearly always have one length.
  const Index lines = std::max<Index>(range.last_line - range.first_line + 1, 3);
  const Index longest = grid.crowd * ((range.last_cell - range.first_cell) / 4 + 1);
  fit(runs_, lines);
  bool outside = false;
  Index total = 0;
  for (Index line = 0; line < lines; ++line) {
    const Span run = grid.run(range, range.first_line + line);
    outside |= run.begin < inner_.begin || run.end > inner_.end;
    runs_[line] = {run.begin, run.begin + std::min(run.size(), longest)};
    total += runs_[line].size();
  }
  if (outside) {
    defer(ball, now);
    return false;
  }

  const std::span<const Span> runs(runs_.data(), lines);
  if (roves(ball, path)) {
    rovers_.insert(path, ball);
    outcome_.rovers.push_back({path, ball});
    flight_.flags[ball] |= kWatched;
    for (const Span run : runs) {
      for (Index other = run.begin; other < run.end; ++other) {
        flight_.flags[other] |= kWatched;
      }
    }
  }
  if (flight_.has(ball, kWatched)) {
    for (const BoxIndex* index :
         {&search_.guest_index(), &earlier_rovers_, &std::as_const(rovers_)}) {
      outside |= index->any(path, PairSearch::kGuestCrowd, [&](Index other) {
        if (other != ball && span_.has(other)) {
          foresee_pair(ball, other);
        }
        return !span_.has(other);
      });
    }
    if (outside) {
      defer(ball, now);
      return false;
    }
  }

  fit(crossed_.items, total);
  const Path course{flight_.balls.place(ball),
                    flight_.balls.velocity(ball),
                    flight_.balls.radius[ball] + laws.drop,
                    now,
                    kTick - now,
                    std::max(std::abs(laws.gravity) * kTick - laws.resting_speed, 0.0F)};
  kernels_.crossings(flight_.balls.discs(), late_ ? flight_.clock.data() : nullptr, course, runs,
                     crossed_);
  for (const Index other : crossed_.view()) {
    if (other != ball) {
      foresee_pair(ball, other);
    }
  }
  return true;
}

void Impacts::defer(Index ball, float time) {
  if (!flight_.has(ball, kDeferred)) {
    flight_.flags[ball] |= kDeferred;
    flight_.clock[ball] = std::max(flight_.clock[ball], time);
    outcome_.deferred.push_back(ball);
  }
}

void Impacts::play() {
  queue_.start();
  while (!queue_.empty()) {
    const Impact impact = queue_.pop();
    if (flight_.impacts[impact.a] != impact.impacts_of_a) {
      continue;
    }
    if (impact.with_obstacle) {
      if (!flight_.has(impact.a, kDeferred)) {
        hit_obstacle(impact);
      }
    } else if (flight_.impacts[impact.b] == impact.impacts_of_b) {
      hit_ball(impact);
    }
  }
}

inline void Impacts::hit_ball(const Impact& impact) {
  const Index a = impact.a;
  const Index b = impact.b;
  const unsigned flags = flight_.flags[a] | flight_.flags[b];
  if ((flags & kDeferred) != 0) {
    defer(a, impact.time);
    defer(b, impact.time);
    return;
  }
  const float time_a = std::max(impact.time, flight_.clock[a]);
  const float time_b = std::max(impact.time, flight_.clock[b]);
  Motion first = flight_.motion(a).after(time_a);
  Motion second = flight_.motion(b).after(time_b);
  const Vec apart = second.place - first.place;
  const float closing = dot(apart, first.velocity - second.velocity);
  if (closing <= 0) {
    return;
  }
  if ((flags & kHalted) != 0) {
    const bool a_waits = flight_.has(a, kHalted);
    const Index ball = a_waits ? b : a;
    Motion& motion = a_waits ? second : first;
    if (flight_.laws.settles) {
      const float bounce = (1 + flight_.laws.restitution) * closing / dot(apart, apart);
      motion.velocity = motion.velocity + apart * (a_waits ? bounce : -bounce);
    }
    redirect(ball, motion, a_waits ? time_b : time_a, !flight_.laws.settles);
    look_ahead(ball);
    return;
  }
  const float mass_a = flight_.balls.radius[a] * flight_.balls.radius[a];
  const float mass_b = flight_.balls.radius[b] * flight_.balls.radius[b];
  // A pile soaks up a blow. Were it to rattle on inside, the pile would never come to rest.
  const bool soaked = flight_.laws.settles && flight_.has(a, kPiled) && flight_.has(b, kPiled);
  const Vec blow = apart * ((soaked ? 1 : 1 + flight_.laws.restitution) * closing /
                            (dot(apart, apart) * (mass_a + mass_b)));
  first.velocity = first.velocity - blow * mass_b;
  second.velocity = second.velocity + blow * mass_a;
  redirect(a, first, time_a, false);
  redirect(b, second, time_b, false);
  look_ahead(a);
  look_ahead(b);
}

inline void Impacts::hit_obstacle(const Impact& impact) {
  const Laws& laws = flight_.laws;
  const Index ball = impact.a;
  const float time = std::max(impact.time, flight_.clock[ball]);
  Motion motion = flight_.motion(ball).after(time);
  const Vec normal = obstacles_.touch(impact.b, motion.place, flight_.balls.radius[ball]).normal;
  const float approach = dot(motion.velocity, normal);
  if (approach <= 0) {
    return;
  }
  const float bounce = approach > laws.resting_speed ? laws.restitution : 0;
  motion.velocity = motion.velocity - normal * ((1 + bounce) * approach / dot(normal, normal));
  if (obstacles_.is_peg(impact.b)) {
    outcome_.struck_pegs.push_back(impact.b - Obstacles::kWalls);
  }
  redirect(ball, motion, time, false);
  look_ahead(ball);
}

inline void Impacts::redirect(Index ball, Motion motion, float time, bool must_halt) {
  motion.velocity = limited(motion.velocity, kMaxSpeed);
  flight_.clock[ball] = time;
  if (flight_.has(ball, kAsleep)) {
    outcome_.woken.push_back(ball);
  }
  const bool jammed = ++flight_.impacts[ball] >= impact_budget(flight_, ball);
  if (jammed || must_halt) {
    outcome_.halts.push_back({ball, flight_.laws.settles ? Vec{} : motion.velocity});
    flight_.pressed[ball] = 1;
    flight_.flags[ball] |= kHalted | kHeld;
    motion = {motion.place};
  }
  const Motion start = motion.after(-time);
  flight_.balls.set_place(ball, start.place);
  flight_.balls.set_velocity(ball, start.velocity);
}

}  // namespace ballworld::sim::physics
