#include "sim/physics/solid_step.hpp"

#include <utility>

namespace ballworld::sim::physics {

SolidStep::SolidStep(const SolidSpec& spec, Engine engine)
    : flight{Laws(spec)},
      obstacles(spec, flight.laws, engine.simd),
      sleep(flight, memory, spec.may_sleep),
      engine_(engine),
      search_(engine),
      contacts_(flight, memory, engine),
      passes_(flight, obstacles, search_, engine),
      struck_pegs_((obstacles.peg_count() + 63) / 64) {}

void SolidStep::run() {
  if (sleep.sleeping() == flight.balls.count) {
    return;
  }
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
  fit(flight.flags, balls.count);
  fit(flight.impacts, balls.count);
  fit(flight.pressed, balls.count);
  fit(flight.clock, balls.count);
  const auto start_tick = [&](const Index* order, Span span) {
    std::fill_n(flight.impacts.data() + span.begin, span.size(), 0);
    std::fill_n(flight.clock.data() + span.begin, span.size(), 0);
    if (laws.gravity != 0) {
      sleep.sort(order, span);
    } else {
      std::fill_n(flight.flags.data() + span.begin, span.size(), 0);
    }
  };

  const Envelope envelope{kTick / 2, laws.margin / 2};
  if (laws.lone) {
    strips_ = Parts(balls.count, PairSearch::kStripBalls);
    lone_envelopes_.make_room(balls.count);
    run_jobs(engine_.workers, strips_.size(), [&](std::size_t strip) {
      kernels_for(engine_.simd)
          .enclose(balls.discs(), envelope, kNever, strips_[strip], lone_envelopes_);
      start_tick(nullptr, strips_[strip]);
    });
  } else {
    spare_.resize(balls.count);
    search_.sort(balls.discs(), balls.count, envelope, spare_.discs(),
                 [&](const Index* order, Span span) {
                   spare_.gather_from(balls, order, span);
                   start_tick(order, span);
                 });
    std::swap(balls, spare_);
    strips_ = search_.strips();
  }
  if (laws.gravity != 0) {
    sleep.sorted();
  }
}

bool SolidStep::find_neighbours() {
  const bool lone = flight.laws.lone;
  const Neighbours::Zone zone{flight, obstacles, memory, contacts_, kernels_for(engine_.simd)};
  const Discs envelopes = lone ? lone_envelopes_.circles.discs() : search_.envelopes();
  const std::size_t seams = strips_.size();
  groups_.resize(seams + 1);
  contacts_.begin(strips_);
  run_jobs(engine_.workers, strips_.size(), [&](std::size_t strip) {
    Neighbours& group = groups_[strip];
    group.clear();
    for_chunks(strips_[strip], PairSearch::kChunk, [&](Span chunk) {
      if (!lone) {
        search_.find(chunk, Crowds::list_some, group.candidates_found);
        group.add_pairs(zone, group.candidates_found, strips_[strip], strip);
      }
      group.add_obstacles(zone, envelopes, chunk, strip);
    });
  });

  groups_[seams].clear();
  disturbed_.clear();
  for (Neighbours& group : std::span(groups_).first(seams)) {
    groups_[seams].add_pairs(zone, group.crossing, {0, flight.balls.count}, seams);
    disturbed_.insert(disturbed_.end(), group.disturbed.begin(), group.disturbed.end());
  }
  sleep.wake(disturbed_, true);
  return disturbed_.empty();
}

void SolidStep::finish() {
  const Laws& laws = flight.laws;
  run_jobs(engine_.workers, strips_.size(), [&](std::size_t strip) {
    kernels_for(engine_.simd)
        .fly(flight.balls, strips_[strip], laws.size, laws.gravity, flight.flags.data(), kHeld);
    if (laws.gravity != 0) {
      contacts_.finish(strip);
      sleep.observe(strips_[strip]);
    }
  });
  easing_.release_swamped(flight);
  passes_.collect([&](const Impacts::Outcome& outcome) {
    sleep.wake(outcome.woken);
    for (const Impacts::Halt& halt : outcome.halts) {
      flight.balls.set_velocity(halt.ball, halt.velocity);
    }
    for (const Index peg : outcome.struck_pegs) {
      struck_pegs_[peg / 64] |= std::uint64_t{1} << peg % 64;
    }
  });
  if (laws.gravity != 0) {
    sleep.settle(groups_);
  }
}

std::vector<Index> SolidStep::take_peg_hits() {
  std::vector<Index> pegs;
  for (Index word = 0; word < struck_pegs_.size(); ++word) {
    for (auto bits = std::exchange(struck_pegs_[word], 0); bits != 0; bits &= bits - 1) {
      pegs.push_back(64 * word + static_cast<Index>(std::countr_zero(bits)));
    }
  }
  return pegs;
}

}  // namespace ballworld::sim::physics
