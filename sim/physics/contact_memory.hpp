#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "sim/physics/balls.hpp"
#include "sim/physics/jobs.hpp"

namespace ballworld::sim::physics {

/// The push that each contact had in the last tick, for the solver to start from. A contact is
/// kept with the smaller of its balls, which has room for few neighbours of its size or more.
class ContactMemory {
 public:
  static constexpr Index kSlots = 8;

  struct Row {
    std::array<Index, kSlots> keys{};
    std::array<float, kSlots> pushes{};  // zero past `count`
    Index count = 0;
    Index tick = 0;
  };

  struct Slot {
    Row* row;
    Index index;

    /// No push is the same as no memory, and leaves the slot free.
    void fill(Index key, float push) const {
      if (index < kSlots) {
        row->keys[index] = key;
        row->pushes[index] = push;
        row->count = index + (push > 0 ? 1 : 0);
      }
    }
  };

  static Index key_of_obstacle(Index id) { return ~id; }

  /// Makes room for a new ball, which has no past.
  void admit(Handle handle) {
    if (handle >= rows_.size()) {
      rows_.resize(handle + 1);
    }
    rows_[handle] = {};
  }

  void next_tick() { ++tick_; }
  /// Makes what a ball knew when it fell asleep fresh for this tick, or else for the next.
  void revive(Handle handle, bool this_tick) { rows_[handle].tick = tick_ - (this_tick ? 1 : 0); }

  void prefetch(Handle handle) const {
    __builtin_prefetch(&rows_[handle].keys);
    __builtin_prefetch(&rows_[handle].tick);
  }
  [[nodiscard]] float recall(Handle handle, Index key) const {
    const Row& row = rows_[handle];
    Index bits = 0;
    for (Index slot = 0; slot < kSlots; ++slot) {
      bits |= std::bit_cast<Index>(row.pushes[slot]) & (row.keys[slot] == key ? ~Index{0} : 0);
    }
    return std::bit_cast<float>(row.tick + 1 == tick_ ? bits : 0);
  }

  /// Call it for each ball with contacts before `free_slot`, and after every `recall`.
  void renew(Handle handle) { rows_[handle] = {.tick = tick_}; }

  [[nodiscard]] Slot free_slot(Handle handle) { return {&rows_[handle], rows_[handle].count}; }

  /// Between ticks: the row of a ball, or null if the next tick would not use it.
  [[nodiscard]] const Row* current(Handle handle, bool asleep) const {
    return asleep || rows_[handle].tick == tick_ ? &rows_[handle] : nullptr;
  }

 private:
  std::vector<Row> rows_;
  Index tick_ = 1;
};

}  // namespace ballworld::sim::physics
