#pragma once

#include <cstdint>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "server/game/feed.hpp"
#include "server/game/player_ids.hpp"
#include "server/game/turn.hpp"
#include "server/store/writer.hpp"

namespace ballworld::server::game {

/// Stands between the tick and the feed: turns wait here, in order, until they are durable.
class Committer {
 public:
  struct Backlog {
    std::size_t turns = 0;
    std::uint64_t durable_clock = 0;
    std::optional<std::string> failure;  // of the last commit
  };

  Committer(store::Writer& writer, Feed& feed, PlayerIds& ids)
      : writer_(writer), feed_(feed), ids_(ids) {}

  /// These two are for the tick's thread.
  void add(Turn turn);
  [[nodiscard]] Backlog backlog() const;

  /// Stores every waiting turn in one transaction, and releases them. Returns false if the store
  /// failed; the turns then go on waiting. Call it from one thread at a time.
  bool commit();

 private:
  void release(std::size_t count);

  store::Writer& writer_;
  Feed& feed_;
  PlayerIds& ids_;
  std::vector<Turn> group_;

  mutable std::mutex mutex_;  // guards the rest
  std::vector<Turn> arrivals_;
  Backlog backlog_;
};

}  // namespace ballworld::server::game
