#include "server/game/guest_balls.hpp"

namespace ballworld::server::game {
namespace {

constexpr std::uint64_t kProtectedTicks = 15 * sim::kTicksPerSecond;
constexpr std::uint64_t kLifetimeTicks = 10 * 60 * sim::kTicksPerSecond;
constexpr std::size_t kNeverExpire = 100;  // the newest in a zone
constexpr std::size_t kFewBalls = 20;

auto seniority(const store::PlayerRow& player) {
  return std::pair(player.joined, player.id);
}

}  // namespace

void GuestBalls::add(const store::PlayerRow& owner, sim::BallId first, std::uint32_t count,
                     std::uint64_t tick) {
  auto& held = owners_[seniority(owner)];
  for (sim::BallId ball = first; ball < first + count; ++ball) {
    held.push_back(ball);
    balls_.emplace_hint(balls_.end(), ball, Ball{seniority(owner), tick});
  }
}

std::size_t GuestBalls::held_by(const store::PlayerRow& owner) const {
  const auto held = owners_.find(seniority(owner));
  return held == owners_.end() ? 0 : held->second.size();
}

GuestBalls::Balls GuestBalls::oldest_of(const store::PlayerRow& owner, std::size_t count,
                                        std::uint64_t tick) const {
  Balls oldest = all_of(owner);
  if (count == 0 || oldest.size() < count) return {};
  oldest.resize(count);
  return balls_.at(oldest.back()).tick + kProtectedTicks <= tick ? oldest : Balls{};
}

GuestBalls::Balls GuestBalls::giving_way(const store::PlayerRow& player, Balls own,
                                         std::size_t most, std::uint64_t tick) const {
  const sim::BallId last_own = own.empty() ? 0 : own.back();
  Balls going = std::move(own);
  sim::BallId last_old = 0;
  for (const auto& [id, ball] : balls_) {
    if (going.size() >= most || ball.tick + kProtectedTicks > tick) break;
    if (ball.owner != seniority(player) || id > last_own) going.push_back(id);
    last_old = id;
  }
  if (held_by(player) >= kFewBalls) return going;
  for (auto owner = owners_.rbegin();
       owner != owners_.rend() && owner->first > seniority(player) && going.size() < most;
       ++owner) {
    for (const sim::BallId id : owner->second) {
      if (id > last_old && going.size() < most) going.push_back(id);
    }
  }
  return going;
}

GuestBalls::Balls GuestBalls::expired(std::uint64_t tick) const {
  Balls going;
  for (const auto& [id, ball] : balls_) {
    if (balls_.size() - going.size() <= kNeverExpire || ball.tick + kLifetimeTicks > tick) break;
    going.push_back(id);
  }
  return going;
}

GuestBalls::Balls GuestBalls::all_of(const store::PlayerRow& owner) const {
  const auto held = owners_.find(seniority(owner));
  return held == owners_.end() ? Balls{} : Balls(held->second.begin(), held->second.end());
}

void GuestBalls::forget(const Balls& balls) {
  for (const sim::BallId id : balls) {
    const auto held = owners_.find(balls_.at(id).owner);
    held->second.pop_front();
    if (held->second.empty()) owners_.erase(held);
    balls_.erase(id);
  }
}

}  // namespace ballworld::server::game
