#pragma once

#include <span>
#include <vector>

#include "sim/physics/box_index.hpp"
#include "sim/physics/grid.hpp"
#include "sim/physics/kernels/kernels.hpp"

namespace ballworld::sim::physics {

/// What to do where far more discs lie on one spot than could without overlapping.
enum class Crowds : std::uint8_t { list_all, list_some };

/// Finds the overlaps among the envelopes of a zone's balls, for every rule. The grid is sized for
/// the usual ball. The few that are much larger or faster, the guests, are searched for one by one.
class PairSearch {
 public:
  /// Balls are cut into strips of at most this many, which threads work on. The cut shapes results,
  /// so it never depends on the number of threads.
  static constexpr Index kStripBalls = 16'384;
  /// Pairs are best asked for this many balls at a time, so that they stay in cache.
  static constexpr Index kChunk = 512;
  static constexpr Index kNoLimit = 1U << 30U;
  static constexpr Index kGuestCrowd = 256;

  explicit PairSearch(Engine engine) : engine_(engine), grid_(engine) {}

  /// Sorts `count` discs. `gather(order, span)` must copy that span of them into `sorted`.
  template <class Gather>
  void sort(const Discs& discs, Index count, Envelope envelope, const Discs& sorted,
            const Gather& gather) {
    begin_sort(discs, count, envelope);
    run_jobs(engine_.workers, strips_.size(), [&](std::size_t strip) {
      strip_guests_[strip].count = 0;
      for_chunks(strips_[strip], 2 * kChunk, [&](Span chunk) {
        gather(grid_.order(), chunk);
        enclose(sorted, envelope, chunk, strip_guests_[strip]);
      });
    });
    list_guests();
  }

  /// Replaces `out` with a share of the overlapping pairs, each with its `a` in `span`. Spans that
  /// cover the zone give every pair once. Returns whether a crowd may have hidden some.
  bool find(Span span, Crowds crowds, PairList& out) const;
  /// Whether any other envelope overlaps that of the ball `i`.
  [[nodiscard]] bool overlaps_any(Index i) const;

  [[nodiscard]] const Parts& strips() const { return strips_; }
  [[nodiscard]] const GridView& grid() const { return grid_.view(); }
  [[nodiscard]] const Index* order() const { return grid_.order(); }
  [[nodiscard]] Discs envelopes() const { return envelopes_.circles.discs(); }
  [[nodiscard]] std::span<const Index> guests() const { return guests_; }
  [[nodiscard]] const BoxIndex& guest_index() const { return guest_index_; }

 private:
  void begin_sort(const Discs& discs, Index count, Envelope envelope);
  void enclose(const Discs& sorted, Envelope envelope, Span chunk, IndexList& guests);
  void list_guests();
  void find_for_guest(Index guest, Index limit, PairList& out) const;

  Engine engine_;
  Grid grid_;
  Parts strips_{0, 1};
  Envelopes envelopes_;
  std::vector<IndexList> strip_guests_;
  std::vector<Index> guests_;
  BoxIndex guest_index_;
};

}  // namespace ballworld::sim::physics
