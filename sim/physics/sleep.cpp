#include "sim/physics/sleep.hpp"

#include <numeric>

namespace ballworld::sim::physics {
namespace {

constexpr std::uint32_t kStillTicks = 30;
constexpr float kStillShareOfResting = 0.125F;

}  // namespace

void Sleep::add() {
  fit(states_, flight_.balls.count);
  fit(spare_, flight_.balls.count);
  states_[flight_.balls.count - 1] = kNew;
}

void Sleep::remove(std::span<const Index> indices) {
  wake(indices);
  erase_at(states_, flight_.balls.count, indices);
}

void Sleep::restore(Index ball, std::uint32_t state) {
  sleeping_ -= asleep(ball) ? 1 : 0;
  states_[ball] = state;
  sleeping_ += asleep(ball) ? 1 : 0;
}

void Sleep::sort(const Index* order, Span span) {
  std::uint32_t* to = spare_.data();
  Byte* flags = flight_.flags.data();
  gather(states_, order, span, spare_);
  for (std::size_t i = span.begin; i < span.end; ++i) {
    flags[i] = static_cast<Byte>(((to[i] & kSleeps) != 0 ? kAsleep | kHeld
                                  : (to[i] & kNew) != 0  ? kFresh
                                                         : 0) |
                                 ((to[i] & kPiles) != 0 ? kPiled : 0));
    to[i] &= ~kPiles;
  }
}

void Sleep::wake(std::span<const Index> balls, bool in_time) {
  islands_.clear();
  for (const Index ball : balls) {
    if (asleep(ball)) {
      islands_.push_back(states_[ball]);
    }
  }
  if (islands_.empty()) {
    return;
  }
  std::ranges::sort(islands_);
  for (Index ball = 0; ball < flight_.balls.count; ++ball) {
    if (asleep(ball) && std::ranges::binary_search(islands_, states_[ball])) {
      states_[ball] = 0;
      --sleeping_;
      memory_.revive(flight_.balls.handle[ball], in_time);
      if (in_time) {
        flight_.courses[ball].flags = 0;
      }
    }
  }
}

void Sleep::observe(Span span) {
  const float still = kStillShareOfResting * flight_.laws.resting_speed;
  const Discs balls = flight_.balls.discs();
  const Byte* flags = flight_.flags.data();
  Byte* pressed = flight_.pressed.data();
  std::uint32_t* states = states_.data();
  const std::uint32_t tick_ends = flight_.slice.last ? 1 : 0;
  // The conditions are numbers, 0 or 1, so that the compiler can use vector instructions.
  for (std::size_t i = span.begin; i < span.end; ++i) {
    const std::uint32_t state = states[i];
    const std::uint32_t flag = flags[i];
    const std::uint32_t slow =
        balls.vx[i] * balls.vx[i] + balls.vy[i] * balls.vy[i] < still * still;
    const std::uint32_t supported = (flag & (kHeld | kHalted | kEased)) == kHeld;
    const std::uint32_t ticks =
        (slow & supported) * std::min(state % kFreshTick + tick_ends, kStillTicks);
    // A ball that is clear of others in its first tick is never fresh again.
    const std::uint32_t clear = (flag & kEased) == 0;
    const std::uint32_t fresh = ((flag & kFresh) != 0) & ~(clear & (state == kNew));
    const std::uint32_t piled = pressed[i] | ((flag & (kHalted | kEased)) == kHalted);
    const std::uint32_t awake = (fresh != 0 ? state - kFreshTick : ticks) | piled * kPiles;
    states[i] = (state & kSleeps) != 0 ? state : awake;
  }
  std::fill_n(pressed + span.begin, span.size(), 0);
}

Index Sleep::root(Index ball) {
  while (parents_[ball] != ball) {
    ball = parents_[ball] = parents_[parents_[ball]];
  }
  return ball;
}

void Sleep::settle(std::span<const Neighbours> groups) {
  phase_ = (phase_ + 1) % kPeriod;
  const Index count = flight_.balls.count;
  const std::span states(states_.data(), count);
  const auto ready = [](std::uint32_t state) { return (state & ~kPiles) == kStillTicks; };
  if (!enabled_ || phase_ != 0 || std::ranges::none_of(states, ready)) {
    return;
  }
  parents_.resize(count);
  std::ranges::iota(parents_, 0);
  for (const Neighbours& group : groups) {
    for (Index pair = 0; pair < group.pairs.count; ++pair) {
      const Index first = root(group.pairs.a[pair]);
      const Index second = root(group.pairs.b[pair]);
      parents_[std::max(first, second)] = std::min(first, second);
    }
  }
  restless_.assign(count, 0);
  for (Index ball = 0; ball < count; ++ball) {
    restless_[root(ball)] |= ready(states[ball]) ? 0 : 1;
  }
  for (Index ball = 0; ball < count; ++ball) {
    if (restless_[root(ball)] == 0) {
      states[ball] = kSleeps | flight_.balls.handle[root(ball)];
      flight_.balls.set_velocity(ball, {});
      ++sleeping_;
    }
  }
}

}  // namespace ballworld::sim::physics
