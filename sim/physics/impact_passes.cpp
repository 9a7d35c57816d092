#include "sim/physics/impact_passes.hpp"

namespace ballworld::sim::physics {
namespace {

/// Those of the rising `indices` that are in `span`.
std::span<const Index> those_in(std::span<const Index> indices, Span span) {
  return {std::ranges::lower_bound(indices, span.begin),
          std::ranges::lower_bound(indices, span.end)};
}

}  // namespace

void ImpactPasses::play(const Parts& strips, std::span<Neighbours> groups, const Contacts& contacts,
                        std::span<const Index> eased) {
  const Index count = field_.flight.balls.count;
  field_.history.reset(count);
  field_.due.resize(count, Agenda::kFree);
  field_.reset_index(field_.earlier_rovers, count);
  for (const PairSearch::Guest& guest : field_.search.guests()) {
    field_.search.watch(guest.box(), {0, count});
  }
  for (std::size_t strip = 0; strip < strips.size(); ++strip) {
    if (strip == players_.size()) {
      players_.emplace_back(field_);
    }
    players_[strip].begin(strips[strip]);
  }
  players_[0].foresight.defer_hits(groups.back().pairs);
  run_jobs(workers_, strips.size(), [&](std::size_t strip) {
    Foresight& foresight = players_[strip].foresight;
    foresight.foresee_pairs(groups[strip].pairs);
    foresight.foresee_obstacles(groups[strip].obstacles);
    foresight.look_ahead(contacts.strayed(strip));
    foresight.look_ahead(those_in(eased, strips[strip]));
    players_[strip].play();
  });

  if (!gather_deferred()) {
    return;
  }
  const std::size_t seams = strips.size() - 1;
  const auto across = [&](std::size_t seam) {
    const auto middle = [](Span span) {
      return span.begin + span.size() / 2 / Parts::kGrain * Parts::kGrain;
    };
    return Span{seam == 0 ? 0 : middle(strips[seam]),
                seam + 1 == seams ? count : middle(strips[seam + 1])};
  };
  for (std::size_t seam = 0; seam < seams; ++seam) {
    players_[seam].begin(across(seam));
  }
  run_jobs(workers_, seams, [&](std::size_t seam) { play_deferred(players_[seam], across(seam)); });

  if (gather_deferred()) {
    players_[0].begin({0, count});
    play_deferred(players_[0], {0, count});
    players_[0].foresight.rovers.clear();
  }
}

bool ImpactPasses::gather_deferred() {
  const bool any = std::ranges::any_of(
      players_, [](const Impacts& player) { return !player.foresight.deferred.empty(); });
  deferred_.resize(field_.flight.balls.count / Parts::kGrain + 1);
  for (Impacts& player : players_) {
    for (const Index ball : player.foresight.deferred) {
      deferred_[ball / Parts::kGrain].push_back(ball);
    }
    if (any) {
      for (const auto& [path, ball] : player.foresight.rovers) {
        field_.earlier_rovers.insert(path, ball);
      }
    }
    player.foresight.deferred.clear();
    player.foresight.rovers.clear();
  }
  return any;
}

void ImpactPasses::play_deferred(Impacts& player, Span span) {
  for_chunks(span, Parts::kGrain, [&](Span grain) {
    std::vector<Index>& balls = deferred_[grain.begin / Parts::kGrain];
    for (const Index ball : balls) {
      field_.flight.courses[ball].clear(kDeferred);
    }
    player.foresight.look_ahead(balls);
    balls.clear();
  });
  player.play();
}

void ImpactPasses::mark_struck(std::span<std::uint64_t> bits) const {
  field_.history.for_each_partner([&](Index partner) {
    const Index id = partner & ~History::kObstacle & (0 - partner / History::kObstacle);
    bits[id / 64] |= std::uint64_t{1} << id % 64;
  });
}

void ImpactPasses::finish(Sleep& sleep) {
  Flight& flight = field_.flight;
  for (Impacts& player : players_) {
    Collisions& played = player.collisions;
    std::erase_if(played.struck_sleepers,
                  [&](Index ball) { return flight.courses[ball].impacts == 0; });
    sleep.wake(played.struck_sleepers);
    played.struck_sleepers.clear();
    for (const Collisions::Halt& halt : played.halts) {
      if (field_.history.partner(halt.ball, halt.past) != History::kUndone) {
        flight.balls.set_velocity(halt.ball, halt.velocity);
      }
    }
    played.halts.clear();
  }
}

}  // namespace ballworld::sim::physics
