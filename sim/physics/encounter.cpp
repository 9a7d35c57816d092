#include "sim/physics/encounter.hpp"

#include "sim/physics/kernels/kernels.hpp"
#include "sim/physics/pair_search.hpp"

namespace ballworld::sim::physics {

struct Encounter::State {
  struct Strip {
    PairList pairs;
    std::vector<Index> elsewhere;  // balls of other strips that meet one of this
    bool crowded = false;
  };

  Engine engine;
  BallArrays balls;
  GliderArrays gliders;
  CircleArrays sorted;
  PairSearch search{engine};
  std::vector<Strip> strips;
  std::vector<std::uint8_t> sorted_meeting;
  std::vector<std::uint8_t> meeting;
  bool meeting_known = true;

  auto glider_columns() {
    return std::array{&gliders.x0, &gliders.y0,        &gliders.x1,
                      &gliders.y1, &gliders.leg_ticks, &gliders.phase};
  }

  void flag_within(Span span, Strip& strip) {
    std::uint8_t* flags = sorted_meeting.data();
    std::fill(flags + span.begin, flags + span.end, 0);
    strip.elsewhere.clear();
    strip.crowded = false;
    for_chunks(span, kBatch, [&](Span chunk) {
      strip.crowded |= search.find_overlaps(sorted.discs(), chunk, Crowds::list_some, strip.pairs);
      const Index* first = strip.pairs.a.data();
      for (const Index second : std::span(strip.pairs.b.data(), strip.pairs.count)) {
        flags[*first++] = 1;
        if (span.has(second)) {
          flags[second] = 1;
        } else {
          strip.elsewhere.push_back(second);
        }
      }
    });
  }

  void find_meetings() {
    meeting_known = true;
    meeting.resize(balls.count);
    if (balls.count == 0) {
      return;
    }
    sorted_meeting.resize(balls.count);
    sorted.make_room(balls.count);
    search.sort(balls.discs(), balls.count, {});
    search.enclose([&](std::size_t, Span batch) {
      sorted.gather_from(balls.discs(), search.order(), batch);
      return Boxes::around(sorted.discs(), batch.begin);
    });
    strips.resize(search.strips().size());
    run_jobs(engine.workers, strips.size(),
             [&](std::size_t strip) { flag_within(search.strips()[strip], strips[strip]); });
    bool crowded = false;
    for (const Strip& strip : strips) {
      crowded |= strip.crowded;
      for (const Index ball : strip.elsewhere) {
        sorted_meeting[ball] = 1;
      }
    }
    run_spans(engine.workers, balls.count, [&](Span span) {
      const Index* order = search.order();
      const std::uint8_t* from = sorted_meeting.data();
      std::uint8_t* to = meeting.data();
      for (Index i = span.begin; i < span.end; ++i) {
        to[order[i]] =
            crowded && from[i] == 0 ? (search.overlaps_any(sorted.discs(), i) ? 1 : 0) : from[i];
      }
    });
  }
};

Encounter::Encounter(float /*width*/, float /*height*/, Engine engine)
    : state_(new State{engine}) {}
Encounter::Encounter(Encounter&&) noexcept = default;
Encounter& Encounter::operator=(Encounter&&) noexcept = default;
Encounter::~Encounter() = default;

BallView Encounter::balls() const {
  return state_->balls.view();
}

Glider Encounter::glider(std::size_t index) const {
  const GliderArrays& gliders = state_->gliders;
  return {state_->balls.handle[index],
          state_->balls.radius[index],
          gliders.x0[index],
          gliders.y0[index],
          gliders.x1[index],
          gliders.y1[index],
          static_cast<std::uint32_t>(gliders.leg_ticks[index]),
          static_cast<std::uint32_t>(gliders.phase[index])};
}

std::span<const std::uint8_t> Encounter::meeting() {
  if (!state_->meeting_known) {
    state_->find_meetings();
  }
  return state_->meeting;
}

void Encounter::add(const Glider& glider) {
  State& state = *state_;
  const Index i = state.balls.count;
  state.balls.add({.handle = glider.handle, .radius = glider.radius});
  const std::array values{glider.x0,
                          glider.y0,
                          glider.x1,
                          glider.y1,
                          static_cast<float>(glider.leg_ticks),
                          static_cast<float>(glider.phase)};
  const float* value = values.data();
  for (auto* column : state.glider_columns()) {
    column->resize(i + 1 + kBlock, 1);  // no leg in the padding may be zero
    (*column)[i] = *value++;
  }
  kernels_for(false).glide(state.gliders, {i, i + 1}, 0, state.balls);
  state.meeting_known = false;
}

void Encounter::remove(std::span<const std::uint32_t> indices) {
  for (auto* column : state_->glider_columns()) {
    erase_at(*column, state_->balls.count, indices);
  }
  state_->balls.remove(indices);
  state_->meeting_known = false;
}

void Encounter::clear() {
  state_->balls.resize(0);
  state_->meeting_known = false;
}

void Encounter::step() {
  State& state = *state_;
  run_spans(state.engine.workers, state.balls.count, [&](Span span) {
    kernels_for(state.engine.simd).glide(state.gliders, span, 1, state.balls);
  });
  state.find_meetings();
}

}  // namespace ballworld::sim::physics
