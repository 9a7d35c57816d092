#include "sim/physics/solid_step.hpp"

#include <numeric>
#include <utility>

namespace ballworld::sim::physics {
namespace {

/// A ball that goes far among close neighbours must be tested against many that it never reaches.
/// Sorting several times in the tick is then the lesser work.
int slices_for(const Flight& flight) {
  constexpr Index kSamples = 128;
  constexpr float kTravelInSlice = 0.26F;  // of the mean distance between balls
  const Laws& laws = flight.laws;
  const BallArrays& balls = flight.balls;
  if (laws.lone || balls.count < kSamples) {
    return 1;
  }
  float squares = 0;
  for (std::uint64_t sample = 0; sample < kSamples; ++sample) {
    const Vec velocity = balls.velocity(static_cast<Index>(balls.count * sample / kSamples));
    squares += dot(velocity, velocity);
  }
  const float spacing = std::sqrt(laws.size.x * laws.size.y / static_cast<float>(balls.count));
  const float wanted = std::sqrt(squares / kSamples) * kTick / (kTravelInSlice * spacing);
  return std::min(static_cast<int>(wanted) + 1, kSubsteps);
}

}  // namespace

SolidStep::SolidStep(const SolidSpec& spec, Engine engine)
    : flight{Laws(spec)},
      obstacles(spec, flight.laws, engine.simd),
      sleep(flight, memory, spec.may_sleep),
      engine_(engine),
      search_(engine),
      contacts_(flight, memory, engine),
      passes_(flight, obstacles, search_, engine),
      struck_(spec.pegs.empty() ? 0 : obstacles.id_count() / 64 + 1) {}

void SolidStep::run() {
  if (sleep.sleeping() == flight.balls.count) {
    return;
  }
  const int slices = slices_for(flight);
  for (int slice = 0; slice < slices; ++slice) {
    flight.slice = {kSubsteps * (slice + 1) / slices - kSubsteps * slice / slices,
                    slice + 1 == slices};
    run_slice();
  }
}

Envelope SolidStep::envelope() const {
  return {flight.slice.seconds() / 2, flight.laws.padding()};
}

void SolidStep::run_slice() {
  memory.next_tick();
  sort();
  while (!find_neighbours()) {
  }
  easing_.ease(flight, obstacles, groups_);
  contacts_.solve();
  easing_.halt_swamped(flight);
  passes_.play(strips_, groups_, contacts_, easing_.moved());
  finish();
}

void SolidStep::sort() {
  const Laws& laws = flight.laws;
  BallArrays& balls = flight.balls;
  fit(flight.courses, balls.count);
  fit(flight.flags, balls.count);
  fit(flight.pressed, balls.count);
  fit(sorted_handles_, balls.count);
  if (laws.lone) {
    strips_ = Parts(balls.count, PairSearch::kStripBalls);
    unsorted_.resize(balls.count + kBlock);
    std::ranges::iota(unsorted_, 0);
  } else {
    search_.sort(balls.discs(), balls.count, envelope());
    strips_ = search_.strips();
    search_.footprints().subjects = Stream(flight.courses.data());
  }
  paths_.resize(strips_.size());
  groups_.resize(strips_.size() + 1);
  std::ranges::for_each(groups_, &Neighbours::clear_obstacles);
  if (laws.lone) {
    run_jobs(engine_.workers, strips_.size(), [&](std::size_t strip) {
      for_chunks(strips_[strip], kBatch, [&](Span batch) { launch(strip, batch); });
    });
  } else {
    search_.enclose([&](std::size_t strip, Span batch) { return launch(strip, batch); });
  }
  balls.handle.swap(sorted_handles_);
  if (laws.gravity != 0) {
    sleep.sorted();
  }
}

Boxes SolidStep::launch(std::size_t strip, Span batch) {
  const Laws& laws = flight.laws;
  const Index* order = laws.lone ? unsorted_.data() : search_.order();
  if (laws.gravity != 0) {
    sleep.sort(order, batch);
  } else {
    std::fill_n(&flight.flags[batch.begin], batch.size(), 0);
  }
  Paths& paths = paths_[strip];
  kernels_for(engine_.simd)
      .launch(flight.balls, order, flight.flags.data(), batch, envelope(),
              {flight.courses.data(), sorted_handles_.data()}, paths);
  groups_[strip].find_obstacles(zone(), paths);
  return paths.boxes();
}

Neighbours::Zone SolidStep::zone() {
  return {flight, obstacles, memory, contacts_, kernels_for(engine_.simd), sleep.sleeping() > 0};
}

bool SolidStep::find_neighbours() {
  const Neighbours::Zone zone = this->zone();
  const std::size_t seams = strips_.size();
  contacts_.begin(strips_);
  run_jobs(engine_.workers, strips_.size(), [&](std::size_t strip) {
    Neighbours& group = groups_[strip];
    group.clear();
    if (!flight.laws.lone) {
      for_chunks(strips_[strip], kBatch, [&](Span batch) {
        search_.find(batch, Crowds::list_some, group.candidates);
        group.add_pairs(zone, group.candidates, strips_[strip], strip);
      });
    }
    group.add_obstacle_contacts(zone, strip);
  });

  groups_[seams].clear();
  disturbed_.clear();
  for (Neighbours& group : std::span(groups_).first(seams)) {
    groups_[seams].add_pairs(zone, group.crossing, {0, flight.balls.count}, seams);
    disturbed_.append_range(group.disturbed);
  }
  sleep.wake(disturbed_, true);
  return disturbed_.empty();
}

void SolidStep::finish() {
  const Laws& laws = flight.laws;
  run_jobs(engine_.workers, strips_.size(), [&](std::size_t strip) {
    kernels_for(engine_.simd)
        .fly(flight.courses.data(), strips_[strip],
             {flight.slice.seconds(), laws.gravity, flight.slice.top_speed(), laws.size},
             flight.balls, flight.flags.data());
    if (laws.gravity != 0) {
      contacts_.finish(strip);
      sleep.observe(strips_[strip]);
    }
  });
  easing_.release_swamped(flight);
  passes_.finish(sleep);
  if (!struck_.empty()) {
    passes_.mark_struck(struck_);
  }
  if (laws.gravity != 0 && flight.slice.last) {
    sleep.settle(groups_);
  }
}

std::vector<Index> SolidStep::take_peg_hits() {
  std::vector<Index> pegs;
  for (Index word = 0; word < struck_.size(); ++word) {
    for (auto bits = std::exchange(struck_[word], 0); bits != 0; bits &= bits - 1) {
      pegs.push_back(obstacles.peg(64 * word + static_cast<Index>(std::countr_zero(bits))));
    }
  }
  std::erase(pegs, Obstacles::kNoPeg);
  std::ranges::sort(pegs);
  return pegs;
}

}  // namespace ballworld::sim::physics
