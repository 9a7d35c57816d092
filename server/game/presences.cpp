#include "server/game/presences.hpp"

#include <algorithm>

namespace ballworld::server::game {
namespace {

constexpr double kQuietSeconds = 5;

void sort_by_falling_id(std::vector<PlayerCard>& players) {
  std::ranges::sort(players, std::greater{}, &PlayerCard::id);
  players.erase(std::ranges::unique(players, {}, &PlayerCard::id).begin(), players.end());
}

}  // namespace

void Presences::report(Presence presence) {
  if (presence.players) sort_by_falling_id(*presence.players);
  const std::lock_guard lock(mutex_);
  Report& latest = gateways_[presence.gateway];
  latest.seconds = seconds_;
  latest.viewers = presence.viewers;
  if (presence.players) latest.players = std::move(*presence.players);
}

void Presences::set_time(double seconds) {
  const std::lock_guard lock(mutex_);
  // Only time in which the tick ran counts, or a stall would empty the list.
  const double stall = std::max(0.0, seconds - seconds_ - 1);
  seconds_ = seconds;
  for (auto& [gateway, latest] : gateways_) latest.seconds += stall;
  std::erase_if(gateways_,
                [&](const auto& entry) { return entry.second.seconds + kQuietSeconds < seconds; });
}

std::uint64_t Presences::viewers() const {
  const std::lock_guard lock(mutex_);
  std::uint64_t sum = 0;
  for (const auto& [gateway, latest] : gateways_) sum += latest.viewers;
  return sum;
}

std::vector<PlayerCard> Presences::players(std::size_t limit) const {
  std::vector<PlayerCard> found;
  {
    const std::lock_guard lock(mutex_);
    for (const auto& [gateway, latest] : gateways_) {
      std::copy_n(latest.players.begin(), std::min(limit, latest.players.size()),
                  std::back_inserter(found));
    }
  }
  sort_by_falling_id(found);
  found.resize(std::min(limit, found.size()));
  std::ranges::reverse(found);
  return found;
}

std::optional<PlayerCard> Presences::find(PlayerId id) const {
  const std::lock_guard lock(mutex_);
  for (const auto& [gateway, latest] : gateways_) {
    const auto found = std::ranges::find(latest.players, id, &PlayerCard::id);
    if (found != latest.players.end()) return *found;
  }
  return std::nullopt;
}

}  // namespace ballworld::server::game
