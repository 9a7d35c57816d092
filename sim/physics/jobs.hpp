#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>

#include "ballworld/sim/workers.hpp"

namespace ballworld::sim::physics {

using Index = std::uint32_t;

/// Kernels work on blocks of this many values, whatever the vector width, and may read and write
/// to the end of the last block.
inline constexpr Index kBlock = 8;

/// Work goes through its stages this many items at a time, so that they stay in cache.
inline constexpr Index kBatch = 32 * kBlock;

template <class T>
using BatchColumn = std::array<T, kBatch + kBlock>;

struct Span {
  Index begin = 0;
  Index end = 0;

  [[nodiscard]] Index size() const { return end - begin; }
  [[nodiscard]] Span first(Index most) const { return {begin, begin + std::min(size(), most)}; }
  [[nodiscard]] bool has(Index index) const { return index - begin < end - begin; }
};

/// A cut of `count` items into nearly equal runs.
class Parts {
 public:
  /// Every run begins at a multiple of this.
  static constexpr Index kGrain = 1024;

  /// The number of parts is one or even, so that two threads finish together.
  Parts(Index count, Index most_each)
      : count_(count), parts_((count - 1ULL + most_each) / most_each) {
    parts_ = parts_ <= 1 ? 1 : parts_ + parts_ % 2;
  }

  [[nodiscard]] std::size_t size() const { return parts_; }
  [[nodiscard]] Span operator[](std::size_t part) const { return {edge(part), edge(part + 1)}; }

 private:
  [[nodiscard]] Index edge(std::size_t part) const {
    return part == parts_ ? count_ : static_cast<Index>(count_ * part / parts_) / kGrain * kGrain;
  }

  Index count_;
  std::size_t parts_;
};

/// Calls `job` for each number below `count`, on the workers if there are any.
template <class Job>
void run_jobs(Workers* workers, std::size_t count, const Job& job) {
  if (workers != nullptr && count > 1) {
    workers->run(count, std::cref(job));
    return;
  }
  for (std::size_t index = 0; index < count; ++index) {
    job(index);
  }
}

/// Calls `job` for spans that cover `count` items, each worth a thread's while.
template <class Job>
void run_spans(Workers* workers, Index count, const Job& job) {
  constexpr Index kItemsPerJob = 16'384;
  const Parts parts(count, kItemsPerJob);
  run_jobs(workers, parts.size(), [&](std::size_t part) { job(parts[part]); });
}

/// Calls `visit` for spans of at most `size` that cover `whole`, in order.
template <class Visit>
void for_chunks(Span whole, Index size, const Visit& visit) {
  for (Index begin = whole.begin; begin < whole.end; begin += size) {
    visit(Span{begin, std::min(begin + size, whole.end)});
  }
}

}  // namespace ballworld::sim::physics
