#include "server/net/attendance.hpp"

#include <unordered_set>
#include <utility>

namespace ballworld::server::net {
namespace {

constexpr milliseconds kReportInterval{900};
constexpr seconds kListInterval{5};  // an authority that restarted has lost the list

}  // namespace

std::uint64_t Attendance::join(PlayerCard card, bool listed) {
  const std::lock_guard lock(mutex_);
  if (!listed) {
    unlisted_.insert(++last_seat_);
    return last_seat_;
  }
  seats_.emplace(++last_seat_, std::move(card));
  changed_ = true;
  return last_seat_;
}

void Attendance::update(std::uint64_t seat, PlayerCard card) {
  const std::lock_guard lock(mutex_);
  if (const auto found = seats_.find(seat); found != seats_.end()) {
    found->second = std::move(card);
    changed_ = true;
  }
}

void Attendance::leave(std::uint64_t seat) {
  const std::lock_guard lock(mutex_);
  seats_.erase(seat);
  unlisted_.erase(seat);
  changed_ = true;
}

std::size_t Attendance::viewers() const {
  const std::lock_guard lock(mutex_);
  return seats_.size() + unlisted_.size();
}

std::optional<Presence> Attendance::report(Time now) {
  const std::lock_guard lock(mutex_);
  if (!changed_ && now - reported_ < kReportInterval) {
    return std::nullopt;
  }
  reported_ = now;
  Presence presence{.viewers = seats_.size()};
  if (std::exchange(changed_, false) || now - listed_ >= kListInterval) {
    listed_ = now;
    auto& players = presence.players.emplace();
    std::unordered_set<PlayerId> listed;
    for (auto seat = seats_.rbegin(); seat != seats_.rend() && players.size() < kMaxPresentPlayers;
         ++seat) {
      if (listed.insert(seat->second.id).second) {
        players.push_back(seat->second);
      }
    }
  }
  return presence;
}

}  // namespace ballworld::server::net
