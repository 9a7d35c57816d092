#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "sim/physics/neighbours.hpp"

namespace ballworld::sim::physics {

/// Who is at rest. Balls close to each other form an island, which sleeps and wakes as one.
class Sleep {
 public:
  /// Ticks between searches for islands to put to sleep.
  static constexpr std::uint32_t kPeriod = 16;

  Sleep(Flight& flight, ContactMemory& memory, bool enabled)
      : flight_(flight), memory_(memory), enabled_(enabled) {}

  [[nodiscard]] Index sleeping() const { return sleeping_; }
  [[nodiscard]] bool asleep(Index ball) const { return (states_[ball] & kSleeps) != 0; }

  /// These follow changes to the balls: call `add` after the balls' own, and `remove` before.
  void add();
  void remove(std::span<const Index> indices);
  void clear() { sleeping_ = 0; }

  /// Follows a span of the balls into their sorted order, and sets their first flags for the tick.
  /// Call `sorted` when all are done.
  void sort(const Index* order, Span span);
  void sorted() { states_.swap(spare_); }

  /// Wakes the islands of those of `balls` that sleep. `in_time` is true while the tick can still
  /// solve their contacts.
  void wake(std::span<const Index> balls, bool in_time = false);
  /// Wakes a ball, and treats it as new.
  void disturb(Index ball) {
    wake({&ball, 1});
    states_[ball] = kNew;
  }

  /// At the end of a tick: notes who was still or piled, and then lets islands sleep.
  void observe(Span span);
  void settle(std::span<const Neighbours> groups);

  [[nodiscard]] std::uint32_t phase() const { return phase_; }
  [[nodiscard]] std::uint32_t state(Index ball) const { return states_[ball]; }
  void restore_phase(std::uint32_t phase) { phase_ = phase % kPeriod; }
  void restore(Index ball, std::uint32_t state);

 private:
  // Below its two top bits, a sleeper's state is its island. Another ball's has a byte for the
  // ticks that it has been still, and above it one for the ticks that it may yet count as fresh.
  static constexpr std::uint32_t kSleeps = 1U << 31U;
  static constexpr std::uint32_t kPiles = 1U << 30U;
  static constexpr std::uint32_t kFreshTick = 1U << 8U;
  static constexpr std::uint32_t kNew = 255 * kFreshTick;

  Index root(Index ball);

  Flight& flight_;
  ContactMemory& memory_;
  bool enabled_;
  std::vector<std::uint32_t> states_;
  std::vector<std::uint32_t> spare_;
  std::vector<Index> parents_;
  std::vector<std::uint8_t> restless_;
  std::vector<std::uint32_t> islands_;
  Index sleeping_ = 0;
  std::uint32_t phase_ = 0;
};

}  // namespace ballworld::sim::physics
