#include "sim/physics/impact_passes.hpp"

namespace ballworld::sim::physics {
namespace {

/// Those of the rising `indices` that are in `span`.
std::span<const Index> those_in(std::span<const Index> indices, Span span) {
  return {std::ranges::lower_bound(indices, span.begin),
          std::ranges::lower_bound(indices, span.end)};
}

}  // namespace

void ImpactPasses::play(const Parts& strips, std::span<const Neighbours> groups,
                        const Contacts& contacts, std::span<const Index> eased) {
  const Index count = flight_.balls.count;
  while (players_.size() < strips.size()) {
    players_.emplace_back(flight_, obstacles_, search_, rovers_, engine_.simd);
  }
  rovers_.reset(8 * std::max(search_.grid().reach, kMinRadius), count / 64);
  watch_guests();
  defer_seams(groups.back());
  run_jobs(engine_.workers, strips.size(), [&](std::size_t strip) {
    Impacts& player = players_[strip];
    player.begin(strips[strip], false);
    player.foresee(groups[strip]);
    for (const auto off_course : {contacts.strayed(strip), those_in(eased, strips[strip])}) {
      for (const Index ball : off_course) {
        player.look_ahead(ball);
      }
    }
    player.play();
  });

  if (!gather_deferred()) {
    return;
  }
  const std::size_t seams = strips.size() - 1;
  const auto middle = [&](std::size_t strip) {
    const Span span = strips[strip];
    return strip == 0 ? 0 : strip == seams ? count : span.begin + span.size() / 2;
  };
  run_jobs(engine_.workers, seams, [&](std::size_t seam) {
    play_deferred(players_[seam], {middle(seam), middle(seam + 1)});
  });

  if (gather_deferred()) {
    play_deferred(players_[0], {0, count});
    players_[0].outcome().rovers.clear();
  }
}

void ImpactPasses::watch_guests() {
  for (const Index guest : search_.guests()) {
    const GridView& grid = search_.grid();
    flight_.watch(grid, grid.cells(search_.envelopes().box(guest).grown(grid.reach)));
  }
}

void ImpactPasses::defer_seams(const Neighbours& seams) {
  for (const NearPair& pair : seams.pairs) {
    if (time_of_impact(flight_, pair) < kTick) {
      players_[0].defer(pair.a, 0);
      players_[0].defer(pair.b, 0);
    }
  }
}

bool ImpactPasses::gather_deferred() {
  deferred_.clear();
  for (Impacts& player : players_) {
    std::vector<Index>& deferred = player.outcome().deferred;
    deferred_.insert(deferred_.end(), deferred.begin(), deferred.end());
    deferred.clear();
  }
  for (Impacts& player : players_) {
    if (!deferred_.empty()) {
      for (const auto& [path, ball] : player.outcome().rovers) {
        rovers_.insert(path, ball);
      }
    }
    player.outcome().rovers.clear();
  }
  return !deferred_.empty();
}

void ImpactPasses::play_deferred(Impacts& player, Span span) {
  player.begin(span, true);
  for (const Index ball : deferred_) {
    if (span.has(ball)) {
      flight_.flags[ball] &= static_cast<Byte>(~kDeferred);
      player.look_ahead(ball);
    }
  }
  player.play();
}

}  // namespace ballworld::sim::physics
