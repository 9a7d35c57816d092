#pragma once

#include <cstdint>
#include <map>
#include <mutex>
#include <optional>
#include <set>

#include "server/net/limits.hpp"
#include "server/ports.hpp"

namespace ballworld::server::net {

/// Who is connected to this gateway. Any thread may use it.
class Attendance {
 public:
  /// Returns a number for `update` and `leave`. The game hears only of `listed` seats.
  std::uint64_t join(PlayerCard card, bool listed);
  void update(std::uint64_t seat, PlayerCard card);
  void leave(std::uint64_t seat);

  [[nodiscard]] std::size_t viewers() const;
  /// What to tell the game, on a change and otherwise once a second.
  std::optional<Presence> report(Time now);

 private:
  mutable std::mutex mutex_;
  std::map<std::uint64_t, PlayerCard> seats_;
  std::set<std::uint64_t> unlisted_;
  std::uint64_t last_seat_ = 0;
  bool changed_ = true;
  Time reported_;
  Time listed_;
};

}  // namespace ballworld::server::net
