#pragma once

#include <vector>

#include "sim/physics/jobs.hpp"

namespace ballworld::sim::physics {

/// A batch of pairs lent to a kernel. Those after it, to the end of a block, may be read too.
struct Pairs {
  const Index* a = nullptr;
  const Index* b = nullptr;
  Index count = 0;
};

/// Pairs of indices, which kernels append a block at a time.
struct PairList {
  std::vector<Index> a;
  std::vector<Index> b;
  Index count = 0;

  void make_room(Index more) {
    if (a.size() < count + more + kBlock) [[unlikely]] {
      a.resize(2 * (count + more + kBlock));
      b.resize(a.size());
    }
  }
  /// With `wanted` 0 it adds nothing, and saves the caller a branch.
  void add(Index first, Index second, Index wanted = 1) {
    make_room(1);
    a[count] = first;
    b[count] = second;
    count += wanted;
  }

  /// Calls `visit` with each batch of the pairs, which it must not change.
  template <class Visit>
  void for_batches(const Visit& visit) {
    if (count == 0) {
      return;
    }
    // Spare lanes repeat the last pair, since any other ball may be another thread's.
    make_room(0);
    std::fill_n(&a[count], kBlock, Index{a[count - 1]});
    std::fill_n(&b[count], kBlock, Index{b[count - 1]});
    for_chunks({0, count}, kBatch,
               [&](Span batch) { visit(Pairs{&a[batch.begin], &b[batch.begin], batch.size()}); });
  }

  /// Of the pairs from `from` on, keeps those for which `wanted(a, b)` holds.
  template <class Wanted>
  void keep(const Wanted& wanted, Index from = 0) {
    Index* firsts = a.data();
    Index* seconds = b.data();
    Index kept = from;
    for (Index pair = from, end = count; pair < end; ++pair) {
      const Index first = firsts[kept] = firsts[pair];
      const Index second = seconds[kept] = seconds[pair];
      kept += wanted(first, second) ? 1 : 0;
    }
    count = kept;
  }

  /// Of the pairs from `from` on, keeps the first of each.
  void drop_repeats(Index from);

 private:
  std::vector<std::uint64_t> seen_;
};

}  // namespace ballworld::sim::physics
