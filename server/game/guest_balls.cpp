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

bool GuestBalls::oldest_is(std::uint64_t age, std::uint64_t tick) const {
  return !balls_.empty() && balls_.begin()->second.tick + age <= tick;
}

sim::BallId GuestBalls::take_oldest(Seniority owner) {
  const auto held = owners_.find(owner);
  const sim::BallId ball = held->second.front();
  held->second.pop_front();
  if (held->second.empty()) owners_.erase(held);
  balls_.erase(ball);
  return ball;
}

GuestBalls::Balls GuestBalls::take_own(const store::PlayerRow& owner, std::size_t count,
                                       std::uint64_t tick) {
  Balls taken;
  if (count == 0 || held_by(owner) < count) return taken;
  if (balls_.at(owners_.at(seniority(owner))[count - 1]).tick + kProtectedTicks > tick)
    return taken;
  while (taken.size() < count) taken.push_back(take_oldest(seniority(owner)));
  return taken;
}

GuestBalls::Balls GuestBalls::take_for(const store::PlayerRow& player, std::size_t count,
                                       std::uint64_t tick) {
  Balls taken;
  while (taken.size() < count && oldest_is(kProtectedTicks, tick)) {
    taken.push_back(take_oldest(balls_.begin()->second.owner));
  }
  if (held_by(player) >= kFewBalls) return taken;
  while (taken.size() < count && !owners_.empty() && owners_.rbegin()->first > seniority(player)) {
    taken.push_back(take_oldest(owners_.rbegin()->first));
  }
  return taken;
}

GuestBalls::Balls GuestBalls::take_expired(std::uint64_t tick) {
  Balls taken;
  while (balls_.size() > kNeverExpire && oldest_is(kLifetimeTicks, tick)) {
    taken.push_back(take_oldest(balls_.begin()->second.owner));
  }
  return taken;
}

GuestBalls::Balls GuestBalls::take_all(const store::PlayerRow& owner) {
  Balls taken;
  while (held_by(owner) > 0) taken.push_back(take_oldest(seniority(owner)));
  return taken;
}

}  // namespace ballworld::server::game
