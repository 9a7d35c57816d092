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
  constexpr float kGuestCost = 60;  // in units of one more ball within reach of each ball
  constexpr float kLeastCover = 0.1F;

  std::array<float, kSizes> balls{};
  std::array<float, kSizes> areas{};
  const Index samples = std::clamp<Index>(count / 16, kFewBalls, 1024);
  for (Index sample = 0; sample < samples; ++sample) {
    const auto i = static_cast<Index>(std::uint64_t{count} * sample / samples);
    const float speed =
        envelope.lead == 0 ? 0 : std::max(std::abs(discs.vx[i]), std::abs(discs.vy[i]));
    const float size = std::max(discs.radius[i] + envelope.padding + speed * envelope.lead, 1.0F);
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

void PairSearch::sort(const Discs& discs, Index count, Envelope envelope) {
  grid_.sort(discs, count, envelope.lead, [&](const Extent& extent) {
    return count <= kFewBalls ? kWholeZone : cheapest_reach(discs, count, envelope, extent);
  });
  count_ = count;
  // A folded grid scatters neighbours over every strip.
  strips_ =
      Parts(count, grid().folded() ? kMaxBalls : std::max(kStripBalls, count / kMostStrips + 1));
  strip_guests_.resize(strips_.size());
  footprints_.make_room(count);
  footprints_.subjects = Stream(footprints_.home.data());
}

void PairSearch::enclose(const Boxes& boxes, Span batch, std::vector<Guest>& guests) {
  Picks picks;
  kernels_for(engine_.simd).enclose(grid(), boxes, batch, footprints_, picks);
  for (const Index k : picks.view()) {
    guests.push_back(
        {batch.begin + k, {boxes.x[k], boxes.y[k]}, {boxes.half_width[k], boxes.half_height[k]}});
  }
}

void PairSearch::list_guests() {
  // Spare lanes look up their homes too, which an earlier and larger grid may have left.
  std::fill_n(&footprints_.home[count_], kBlock, 0);
  guests_.clear();
  float widths = 4 * grid().reach;
  for (const std::vector<Guest>& list : strip_guests_) {
    for (const Guest& guest : list) {
      guests_.push_back(guest);
      widths += 4 * std::max(guest.half.x, guest.half.y);
    }
  }
  guest_index_.reset(widths / static_cast<float>(guests_.size() + 1), guests_.size());
  for (const Guest& guest : guests_) {
    guest_index_.insert(guest.box(), guest.ball);
  }
}

bool PairSearch::find(Span batch, Crowds crowds, PairList& out) const {
  const bool all = crowds == Crowds::list_all;
  out.count = 0;
  const bool hidden = kernels_for(engine_.simd)
                          .sweep(grid(), footprints_, batch, all ? kNoLimit : grid().crowd, out);
  const std::span guests(std::ranges::lower_bound(guests_, batch.begin, {}, &Guest::ball),
                         std::ranges::lower_bound(guests_, batch.end, {}, &Guest::ball));
  if (guests.empty()) {
    return hidden;
  }
  find_for_guests(guests, all ? kNoLimit : kGuestCrowd, out);
  return !all;
}

void PairSearch::find_for_guests(std::span<const Guest> guests, Index limit, PairList& out) const {
  Paths paths;
  paths.count = static_cast<Index>(guests.size());
  for (Index k = 0; k < paths.count + kBlock; ++k) {
    const Guest& guest = guests[std::min(k, paths.count - 1)];
    paths.ball[k] = paths.ignored[k] = guest.ball;
    paths.x[k] = guest.middle.x;
    paths.y[k] = guest.middle.y;
    paths.half_width[k] = guest.half.x;
    paths.half_height[k] = guest.half.y;
  }
  const Index before = out.count;
  kernels_for(engine_.simd).probe_balls(grid(), footprints_, paths, kNoLimit, out);
  if (grid().folded()) {
    out.drop_repeats(before);
  }
  for (const Guest& guest : guests) {
    guest_index_.for_each(guest.box(), limit,
                          [&](Index other) { out.add(guest.ball, other, other > guest.ball); });
  }
}

bool PairSearch::find_overlaps(const Discs& sorted, Span batch, Crowds crowds,
                               PairList& out) const {
  const bool hidden = find(batch, crowds, out);
  out.keep([&](Index a, Index b) { return sorted.overlaps(b, sorted.place(a), sorted.radius[a]); });
  return hidden;
}

bool PairSearch::overlaps_any(const Discs& sorted, Index i) const {
  const auto overlaps = [&](Index other) {
    return other != i && sorted.overlaps(other, sorted.place(i), sorted.radius[i]);
  };
  bool found = guest_index_.any(sorted.box(i), kNoLimit,
                                [&](Index other, const Box&) { return overlaps(other); });
  grid().for_runs_near(sorted.box(i), [&](Span run) {
    for (Index other = run.begin; other < run.end && !found; ++other) {
      found = overlaps(other);
    }
  });
  return found;
}

bool PairSearch::watch(const Box& box, Span span) {
  bool all = true;
  grid().for_runs_near(box, [&](Span run) {
    all &= run.begin >= span.begin && run.end <= span.end;
    for (Index i = std::max(run.begin, span.begin); i < std::min(run.end, span.end); ++i) {
      footprints_.home[i] |= Footprints::kWatched;
    }
  });
  return all;
}

Ground PairSearch::ground(Span span) const {
  const auto home = [&](Index ball) { return footprints_.home[ball] & ~Footprints::kWatched; };
  Ground ground;
  if (span.begin > 0) {
    ground.first_home = home(span.begin - 1) + 1;
  }
  if (span.end < count_) {
    ground.last_home = home(span.end - kBlock) - 1;  // a search reads to the end of a block
  }
  return ground;
}

}  // namespace ballworld::sim::physics
