#include "sim/physics/solid.hpp"

#include <bit>
#include <cstring>
#include <stdexcept>

#include "sim/physics/free_space.hpp"
#include "sim/physics/solid_step.hpp"

namespace ballworld::sim::physics {

static_assert(std::endian::native == std::endian::little, "saved words are copied as they are");

float resting_speed(const SolidSpec& spec) {
  constexpr float kMostResting = 60;
  const float speed = std::min(2 * std::abs(spec.gravity) * kTick, kMostResting);
  // Coming to rest loses energy, which a zone that keeps all of it can afford far less often.
  return spec.restitution < 1 ? speed : speed / 16;
}

struct Solid::State {
  State(const SolidSpec& spec, Engine engine)
      : step(spec, engine), space(spec.width, spec.height) {}

  SolidStep step;
  FreeSpace space;
  BallArrays& balls = step.flight.balls;
  bool weightless = step.flight.laws.gravity == 0;  // then nothing rests, and nothing is remembered
};

Solid::Solid(const SolidSpec& spec, Engine engine)
    : state_(std::make_unique<State>(spec, engine)) {}
Solid::Solid(Solid&&) noexcept = default;
Solid& Solid::operator=(Solid&&) noexcept = default;
Solid::~Solid() = default;

BallView Solid::balls() const {
  return state_->balls.view();
}

void Solid::add(const Ball& ball) {
  state_->balls.add(ball);
  if (!state_->weightless) {
    state_->step.sleep.add();
    state_->step.memory.admit(ball.handle);
  }
}

void Solid::remove(std::span<const std::uint32_t> indices) {
  if (indices.empty()) {
    return;
  }
  if (!state_->weightless) {
    state_->step.sleep.remove(indices);
  }
  state_->balls.remove(indices);
  state_->space.forget();
}

void Solid::clear() {
  state_->balls.resize(0);
  state_->step.sleep.clear();
  state_->space.forget();
}

void Solid::move(std::size_t index, float x, float y, float vx, float vy) {
  const auto ball = static_cast<Index>(index);
  if (!state_->weightless) {
    state_->step.sleep.disturb(ball);
    state_->step.memory.admit(state_->balls.handle[ball]);
  }
  state_->balls.set_place(ball, {x, y});
  state_->balls.set_velocity(ball, {vx, vy});
  state_->space.moved(state_->balls, ball);
}

bool Solid::is_free(float x, float y, float radius) {
  const Obstacles& obstacles = state_->step.obstacles;
  bool blocked = false;
  obstacles.for_each_near(Box::around({x, y}, radius), [&](Index id) {
    blocked |= obstacles.touch(id, {x, y}, radius).gap < 0;
  });
  return !blocked && state_->space.is_free(state_->balls, {x, y}, radius);
}

void Solid::step() {
  state_->space.forget();
  state_->step.run();
}

std::size_t Solid::sleeping_count() const {
  return state_->step.sleep.sleeping();
}

std::vector<std::uint32_t> Solid::take_peg_hits() {
  return state_->step.take_peg_hits();
}

// The words are the sleep phase, then for each ball its sleep state, its number of contacts, and
// each contact's key and push.
std::string Solid::save() const {
  if (state_->weightless) {
    return {};
  }
  const SolidStep& step = state_->step;
  std::vector<std::uint32_t> words{step.sleep.phase()};
  for (Index ball = 0; ball < state_->balls.count; ++ball) {
    const auto* row = step.memory.current(state_->balls.handle[ball], step.sleep.asleep(ball));
    const Index contacts = row != nullptr ? row->count : 0;
    words.push_back(step.sleep.state(ball));
    words.push_back(contacts);
    for (Index slot = 0; slot < contacts; ++slot) {
      words.push_back(row->keys[slot]);
      words.push_back(std::bit_cast<std::uint32_t>(row->pushes[slot]));
    }
  }
  return {reinterpret_cast<const char*>(words.data()), words.size() * sizeof(std::uint32_t)};
}

void Solid::restore(std::string_view saved) {
  const auto require = [](bool sound) {
    if (!sound) {
      throw std::invalid_argument("the solver's saved state is damaged");
    }
  };
  const auto next = [&] {
    std::uint32_t word = 0;
    require(saved.size() >= sizeof word);
    std::memcpy(&word, saved.data(), sizeof word);
    saved.remove_prefix(sizeof word);
    return word;
  };
  SolidStep& step = state_->step;
  if (!state_->weightless) {
    step.sleep.restore_phase(next());
    for (Index ball = 0; ball < state_->balls.count; ++ball) {
      const Handle handle = state_->balls.handle[ball];
      step.sleep.restore(ball, next());
      step.memory.renew(handle);
      const Index contacts = next();
      require(contacts <= ContactMemory::kSlots);
      for (Index slot = 0; slot < contacts; ++slot) {
        const Index key = next();
        const auto push = std::bit_cast<float>(next());
        require(push > 0 && push < 1e12F);
        step.memory.free_slot(handle).fill(key, push);
      }
    }
  }
  require(saved.empty());
}

}  // namespace ballworld::sim::physics
