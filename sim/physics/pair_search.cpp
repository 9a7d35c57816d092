#include "sim/physics/pair_search.hpp"

#include <array>
#include <bit>

namespace ballworld::sim::physics {
namespace {

/// So few balls are quickest to search as one cell.
constexpr Index kFewBalls = 32;
constexpr float kWholeZone = 1e6F;

/// Weighs wider cells for every ball against more guests, on a sample of the envelopes.
float cheapest_reach(const Discs& discs, Index count, Envelope envelope, const Extent& extent) {
  // Sizes from 1 to 1,024 in steps of an eighth of an octave, read off a float's top bits.
  constexpr unsigned kShift = 20;
  constexpr Index kFirstSize = std::bit_cast<Index>(1.0F) >> kShift;
  constexpr Index kSizes = 80;
  constexpr float kGuestCost = 30;  // in units of one more ball within reach of each ball
  constexpr float kLeastCover = 0.1F;

  std::array<float, kSizes> balls{};
  std::array<float, kSizes> areas{};
  const Index samples = std::clamp<Index>(count / 16, kFewBalls, 1024);
  for (Index sample = 0; sample < samples; ++sample) {
    const auto i = static_cast<Index>(std::uint64_t{count} * sample / samples);
    const float speed = envelope.lead == 0 ? 0 : length({discs.vx[i], discs.vy[i]});
    const float size = std::max(discs.radius[i] + envelope.pad + speed * envelope.lead, 1.0F);
    const Index bin = std::min((std::bit_cast<Index>(size) >> kShift) - kFirstSize, kSizes - 1);
    balls[bin] += 1;
    areas[bin] += 3.14F * discs.radius[i] * discs.radius[i];
  }

  const Vec size = extent.box.max - extent.box.min;
  const float spread = static_cast<float>(count) / ((size.x + 1) * (size.y + 1));
  float best = 0;
  float best_cost = kNever;
  float members = 0;
  float area = 0;
  for (Index bin = 0; bin < kSizes; ++bin) {
    if (balls[bin] == 0) {
      continue;
    }
    members += balls[bin];
    area += areas[bin];
    const auto reach = std::bit_cast<float>((kFirstSize + bin + 1) << kShift);
    const float density = std::clamp(spread, kLeastCover * members / area, members / area);
    const float cost =
        members * density * reach * reach + (static_cast<float>(samples) - members) * kGuestCost;
    if (cost < best_cost) {
      best_cost = cost;
      best = reach;
    }
  }
  return best;
}

}  // namespace

void PairSearch::begin_sort(const Discs& discs, Index count, Envelope envelope) {
  grid_.sort(discs, count, envelope.lead, [&](const Extent& extent) {
    return count <= kFewBalls ? kWholeZone : cheapest_reach(discs, count, envelope, extent);
  });
  // A folded grid scatters neighbours over every strip.
  strips_ = Parts(count, grid().folded() ? kNoLimit : kStripBalls);
  strip_guests_.resize(strips_.size());
  envelopes_.make_room(count);
}

void PairSearch::enclose(const Discs& sorted, Envelope envelope, Span chunk, IndexList& guests) {
  const Kernels& kernels = kernels_for(engine_.simd);
  kernels.enclose(sorted, envelope, grid().reach, chunk, envelopes_);
  kernels.outliers(envelopes(), chunk, Box::around({}, kNever), grid().reach, guests);
}

void PairSearch::list_guests() {
  guests_.clear();
  float widths = 4 * grid().reach;
  for (const IndexList& list : strip_guests_) {
    for (const Index guest : list.view()) {
      guests_.push_back(guest);
      widths += 4 * envelopes_.circles.radius[guest];
    }
  }
  guest_index_.reset(widths / static_cast<float>(guests_.size() + 1), guests_.size());
  for (const Index guest : guests_) {
    guest_index_.insert(envelopes().box(guest), guest);
  }
}

bool PairSearch::find(Span span, Crowds crowds, PairList& out) const {
  const bool all = crowds == Crowds::list_all;
  out.count = 0;
  bool hidden = kernels_for(engine_.simd)
                    .sweep(grid(), envelopes_.members(), span, all ? kNoLimit : grid().crowd, out);
  for (auto guest = std::ranges::lower_bound(guests_, span.begin);
       guest != guests_.end() && *guest < span.end; ++guest) {
    find_for_guest(*guest, all ? kNoLimit : kGuestCrowd, out);
    hidden = !all;
  }
  return hidden;
}

void PairSearch::find_for_guest(Index guest, Index limit, PairList& out) const {
  const Discs circles = envelopes();
  const Index before = out.count;
  kernels_for(engine_.simd).probe(grid(), envelopes_.members(), circles, {guest, guest + 1}, out);
  if (grid().folded()) {
    Index* others = out.b.data();
    std::sort(others + before, others + out.count);
    out.count = static_cast<Index>(std::unique(others + before, others + out.count) - others);
  }
  guest_index_.for_each(circles.box(guest), limit, [&](Index other) {
    if (other > guest && circles.overlaps(other, circles.place(guest), circles.radius[guest])) {
      out.add(guest, other);
    }
  });
}

bool PairSearch::overlaps_any(Index i) const {
  const Discs circles = envelopes();
  const auto overlaps = [&](Index other) {
    return other != i && circles.overlaps(other, circles.place(i), circles.radius[i]);
  };
  bool found = guest_index_.any(circles.box(i), kNoLimit, overlaps);
  grid().for_runs_near(circles.box(i), [&](Span run) {
    for (Index other = run.begin; other < run.end && !found; ++other) {
      found = overlaps(other);
    }
  });
  return found;
}

}  // namespace ballworld::sim::physics
