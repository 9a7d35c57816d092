#pragma once

#include <span>
#include <vector>

#include "sim/physics/box_index.hpp"
#include "sim/physics/grid.hpp"
#include "sim/physics/kernels/kernels.hpp"

namespace ballworld::sim::physics {

/// What to do where far more discs lie on one spot than could without overlapping.
enum class Crowds : std::uint8_t { list_all, list_some };

/// Finds the balls of a zone whose boxes may overlap, for every rule. The grid is sized for the
/// usual ball. The few that are much larger or faster, the guests, are searched for one by one.
class PairSearch {
 public:
  /// Balls are cut into strips of about this many, which threads work on, or into `kMostStrips`,
  /// since seams cost time. The cut shapes results, so it never depends on the number of threads.
  static constexpr Index kMostStrips = 16;
  static constexpr Index kStripBalls = 16'384;
  static constexpr Index kGuestCrowd = 256;

  struct Guest {
    Index ball = 0;
    Vec middle;
    Vec half;

    [[nodiscard]] Box box() const { return {middle - half, middle + half}; }
  };

  explicit PairSearch(Engine engine) : engine_(engine), grid_(engine) {}

  /// Decides the order of `count` discs, and the strips. Then call `enclose`.
  void sort(const Discs& discs, Index count, Envelope envelope);

  /// `gather(strip, batch)` must bring that span of the discs into order, and return their boxes.
  template <class Gather>
  void enclose(const Gather& gather) {
    run_jobs(engine_.workers, strips_.size(), [&](std::size_t strip) {
      strip_guests_[strip].clear();
      for_chunks(strips_[strip], kBatch,
                 [&](Span batch) { enclose(gather(strip, batch), batch, strip_guests_[strip]); });
    });
    list_guests();
  }

  /// Replaces `out` with a share of the pairs, each with its `a` in `batch`. Batches that cover the
  /// zone give every pair once. Returns whether a crowd may have hidden some.
  bool find(Span batch, Crowds crowds, PairList& out) const;
  /// The same for `sorted` discs that stand still, with only the pairs that do overlap.
  bool find_overlaps(const Discs& sorted, Span batch, Crowds crowds, PairList& out) const;
  /// Whether any other of the `sorted` discs overlaps the disc `i`.
  [[nodiscard]] bool overlaps_any(const Discs& sorted, Index i) const;

  /// Marks the balls in `span` that may meet one that passes through `box`. Returns whether no
  /// other ball may.
  bool watch(const Box& box, Span span);
  /// The cells in which a thread that owns `span` may search. No thread may be marking balls.
  [[nodiscard]] Ground ground(Span span) const;

  [[nodiscard]] const Parts& strips() const { return strips_; }
  [[nodiscard]] const GridView& grid() const { return grid_.view(); }
  [[nodiscard]] const Index* order() const { return grid_.order(); }
  [[nodiscard]] Footprints& footprints() { return footprints_; }
  [[nodiscard]] std::span<const Guest> guests() const { return guests_; }
  [[nodiscard]] const BoxIndex& guest_index() const { return guest_index_; }

 private:
  void enclose(const Boxes& boxes, Span batch, std::vector<Guest>& guests);
  void list_guests();
  void find_for_guests(std::span<const Guest> guests, Index limit, PairList& out) const;

  Engine engine_;
  Grid grid_;
  Index count_ = 0;
  Parts strips_{0, 1};
  Footprints footprints_;
  std::vector<std::vector<Guest>> strip_guests_;
  std::vector<Guest> guests_;
  BoxIndex guest_index_;
};

}  // namespace ballworld::sim::physics
