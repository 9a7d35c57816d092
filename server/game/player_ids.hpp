#pragma once

#include <atomic>

#include "server/ports.hpp"

namespace ballworld::server::game {

inline constexpr PlayerId kAnonymousPlayer = 1;
inline constexpr PlayerId kHostPlayer = 2;  // the host's token, used as a player's
inline constexpr PlayerId kFirstGuest = 3;

/// Gives out ids from a block that is already stored as used, so that a new viewer waits for no
/// commit, and a crash reuses no id. Any thread may call it.
class PlayerIds {
 public:
  static constexpr PlayerId kBlock = 1'000'000;

  explicit PlayerIds(PlayerId stored_ceiling) : next_(std::max(stored_ceiling, kFirstGuest)) {}

  protocol::Result<PlayerId> take() {
    PlayerId id = next_.load();
    while (id < ceiling_.load()) {
      if (next_.compare_exchange_weak(id, id + 1)) return id;
    }
    return std::unexpected(
        protocol::Error{protocol::ErrorCode::server_full, "no more players can join just now"});
  }

  [[nodiscard]] PlayerId next() const { return next_.load(); }

  /// The ceiling to store, given the one stored last.
  [[nodiscard]] PlayerId wanted_ceiling(PlayerId ceiling) const {
    const PlayerId id = next();
    return id + kBlock / 2 > ceiling ? id + kBlock : ceiling;
  }

  /// Call it once `ceiling` is durable.
  void allow(PlayerId ceiling) { ceiling_.store(ceiling); }

 private:
  std::atomic<PlayerId> next_;
  std::atomic<PlayerId> ceiling_ = 0;
};

}  // namespace ballworld::server::game
