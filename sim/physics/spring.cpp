#include "sim/physics/spring.hpp"

#include <utility>

#include "sim/physics/free_space.hpp"
#include "sim/physics/kernels/kernels.hpp"
#include "sim/physics/pair_search.hpp"

namespace ballworld::sim::physics {

struct Spring::State {
  struct Strip {
    PairList pairs;
    PairList crossing;  // with a ball of another strip
  };

  SpringSpec spec;
  Engine engine;
  BallArrays balls;
  BallArrays spare;
  PairSearch search{engine};
  FreeSpace space{spec.width, spec.height};
  std::vector<Strip> strips;

  void kick(Index a, Index b) {
    const Vec apart = balls.place(b) - balls.place(a);
    const float distance = length(apart);
    const Vec direction = distance > kLeastDistance
                              ? apart * (1 / distance)
                              : parting_direction(balls.handle[a], balls.handle[b]);
    const float overlap = balls.radius[a] + balls.radius[b] - distance;
    const Vec change = direction * (overlap * spec.spring * kTicksPerSecond);
    balls.set_velocity(a, balls.velocity(a) - change);
    balls.set_velocity(b, balls.velocity(b) + change);
  }

  void kick_within(Span span, Strip& strip) {
    strip.crossing.count = 0;
    for_chunks(span, kBatch, [&](Span chunk) {
      PairList& pairs = strip.pairs;
      search.find_overlaps(balls.discs(), chunk, Crowds::list_all, pairs);
      for (Index pair = 0; pair < pairs.count; ++pair) {
        if (span.has(pairs.b[pair])) {
          kick(pairs.a[pair], pairs.b[pair]);
        } else {
          strip.crossing.add(pairs.a[pair], pairs.b[pair]);
        }
      }
    });
  }

  void step() {
    const Kernels& kernels = kernels_for(engine.simd);
    space.forget();
    run_spans(engine.workers, balls.count, [&](Span span) {
      kernels.drift(balls, span, {spec.width, spec.height}, spec.bounce);
    });
    spare.resize(balls.count);
    search.sort(balls.discs(), balls.count, {});
    search.enclose([&](std::size_t, Span batch) {
      spare.gather_from(balls, search.order(), batch);
      return Boxes::around(spare.discs(), batch.begin);
    });
    std::swap(balls, spare);

    strips.resize(search.strips().size());
    run_jobs(engine.workers, strips.size(),
             [&](std::size_t strip) { kick_within(search.strips()[strip], strips[strip]); });
    for (const Strip& strip : strips) {
      for (Index pair = 0; pair < strip.crossing.count; ++pair) {
        kick(strip.crossing.a[pair], strip.crossing.b[pair]);
      }
    }
    run_spans(engine.workers, balls.count,
              [&](Span span) { kernels.slow(balls, span, spec.friction); });
  }
};

Spring::Spring(SpringSpec spec, Engine engine) : state_(new State{spec, engine}) {}
Spring::Spring(Spring&&) noexcept = default;
Spring& Spring::operator=(Spring&&) noexcept = default;
Spring::~Spring() = default;

BallView Spring::balls() const {
  return state_->balls.view();
}

void Spring::add(const Ball& ball) {
  state_->balls.add(ball);
}

void Spring::remove(std::span<const std::uint32_t> indices) {
  state_->balls.remove(indices);
  state_->space.forget();
}

void Spring::clear() {
  state_->balls.resize(0);
  state_->space.forget();
}

void Spring::move(std::size_t index, float x, float y, float vx, float vy) {
  state_->balls.set_place(static_cast<Index>(index), {x, y});
  state_->balls.set_velocity(static_cast<Index>(index), {vx, vy});
  state_->space.moved(state_->balls, static_cast<Index>(index));
}

bool Spring::is_free(float x, float y, float radius) {
  return state_->space.is_free(state_->balls, {x, y}, radius);
}

void Spring::step() {
  if (state_->balls.count > 0) {
    state_->step();
  }
}

}  // namespace ballworld::sim::physics
