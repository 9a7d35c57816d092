#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <numeric>
#include <vector>

#include "sim/physics/geometry.hpp"
#include "sim/physics/jobs.hpp"

namespace ballworld::sim::physics {

/// An impact foreseen. It is void once either ball has had another.
struct Impact {
  float time = 0;
  Index a = 0;
  Index b = 0;  // a ball or an obstacle
  std::uint8_t impacts_of_a = 0;
  std::uint8_t impacts_of_b = 0;
  bool with_obstacle = false;
};

/// Impacts in order of time, to 1/65,536 of a tick, and then of arrival. Most are known before the
/// first is taken; those are sorted at once, and only the rest need a heap.
class ImpactQueue {
 public:
  void clear() {
    impacts_.clear();
    sorted_.clear();
    next_ = 0;
    started_ = false;
  }

  void push(const Impact& impact) {
    const auto moment = static_cast<std::uint32_t>(impact.time * (65'535 / kTick));
    const Key key = Key{moment} << 32U | impacts_.size();
    impacts_.push_back(impact);
    if (started_) {
      heap_.push_back(key);
      std::ranges::push_heap(heap_, std::greater{});
    } else {
      sorted_.push_back(key);
    }
  }

  void start() {
    constexpr std::size_t kWorthRadixSort = 48;
    started_ = true;
    if (sorted_.size() < kWorthRadixSort) {
      std::ranges::sort(sorted_);
      return;
    }
    spare_.resize(sorted_.size());
    for (const unsigned shift : {32U, 40U}) {
      std::array<Index, 256> starts{};
      for (const Key key : sorted_) {
        ++starts[key >> shift & 0xFFU];
      }
      std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), Index{0});
      for (const Key key : sorted_) {
        spare_[starts[key >> shift & 0xFFU]++] = key;
      }
      sorted_.swap(spare_);
    }
  }

  [[nodiscard]] bool empty() const { return next_ == sorted_.size() && heap_.empty(); }

  Impact pop() {
    if (heap_.empty() || (next_ < sorted_.size() && sorted_[next_] < heap_.front())) {
      return impacts_[static_cast<Index>(sorted_[next_++])];
    }
    std::ranges::pop_heap(heap_, std::greater{});
    const Key key = heap_.back();
    heap_.pop_back();
    return impacts_[static_cast<Index>(key)];
  }

 private:
  using Key = std::uint64_t;  // the moment, then the index in `impacts_`

  std::vector<Impact> impacts_;
  std::vector<Key> sorted_;
  std::vector<Key> spare_;
  std::vector<Key> heap_;
  std::size_t next_ = 0;
  bool started_ = false;
};

}  // namespace ballworld::sim::physics
