#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "sim/physics/kernels/data.hpp"

namespace ballworld::sim::physics {

/// An impact foreseen. It is void once either ball has had another.
struct Impact {
  float time = 0;
  Index a = 0;
  Index b = 0;  // a ball or an obstacle
  Byte impacts_of_a = 0;
  Byte impacts_of_b = 0;
  bool with_obstacle = false;
};

/// Impacts in order of time, to 1/4,096 of a tick: a list for each such moment, and a bit for each
/// list that is in use. It is free of branches, which here could not be foreseen.
class ImpactQueue {
 public:
  [[nodiscard]] bool empty() const { return used_words_ == 0; }

  /// Frees the room of the impacts taken. The queue must be empty.
  void recycle() { entries_.resize(1); }

  void push(const Impact& impact) {
    const auto moment = static_cast<Index>(impact.time * ((kBits * kBits - 1) / kTick));
    entries_.push_back({impact, heads_[moment]});
    heads_[moment] = static_cast<Index>(entries_.size() - 1);
    used_[moment / kBits] |= std::uint64_t{1} << moment % kBits;
    used_words_ |= std::uint64_t{1} << moment / kBits;
  }

  /// The next impact. It lasts until the next `push`.
  [[nodiscard]] const Impact& front() const { return entries_[heads_[first_moment()]].impact; }

  void pop() {
    const Index moment = first_moment();
    const Index next = heads_[moment] = entries_[heads_[moment]].next;
    std::uint64_t& word = used_[moment / kBits];
    word &= word - (next == 0 ? 1 : 0);
    used_words_ &= used_words_ - (word == 0 ? 1 : 0);
  }

 private:
  static constexpr Index kBits = 64;

  struct Entry {
    Impact impact;
    Index next = 0;  // entry 0 ends every list
  };

  [[nodiscard]] Index first_moment() const {
    const auto word = static_cast<Index>(std::countr_zero(used_words_));
    return word * kBits + static_cast<Index>(std::countr_zero(used_[word]));
  }

  std::vector<Entry> entries_{1};
  std::array<Index, kBits * kBits> heads_{};
  std::array<std::uint64_t, kBits> used_{};
  std::uint64_t used_words_ = 0;
};

}  // namespace ballworld::sim::physics
