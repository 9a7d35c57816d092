#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <mutex>
#include <span>
#include <unordered_map>
#include <vector>

#include "server/net/commons.hpp"
#include "server/net/session/exchange.hpp"
#include "server/net/session/outbox.hpp"
#include "server/net/stream/edition.hpp"

namespace ballworld::server::net {

class Viewer;

/// The messages of which only the latest matters, in the order in which they are sent.
enum Topic : std::uint8_t { scene_topic, status_topic, raffle_topic, totals_topic, topic_count };
using TopicVersions = std::array<std::uint32_t, topic_count>;

/// What the viewers of one thread are told, and their tools for telling it.
struct Board {
  UpdatePtr update;  // the latest; null until there is a world
  std::array<SharedText, topic_count> topics;
  TopicVersions versions{};
  EventLog events;
  std::array<Parcel, 32> parcels;  // reused for every write
  Traffic traffic;
  Demands demands;
  std::uint64_t sent_snapshots = 0;
};

/// The viewers of one network thread. Only `offer` and `demands` may be called from another.
class Room {
 public:
  Room(Commons& commons, Ports ports, unsigned thread, const Post& post);

  void offer(const EditionPtr& edition);
  [[nodiscard]] Demands demands() const;

  void add(Viewer& viewer);
  void remove(Viewer& viewer);
  void add_player(PlayerId player, Viewer& viewer);
  void remove_player(PlayerId player, Viewer& viewer);
  /// Has `viewer` write soon, together with whatever else is due by then.
  void schedule(const std::shared_ptr<Viewer>& viewer);

  /// Gives the time at which a client that has been turned away may next be read.
  Time rebuff(Time now) { return last_rebuff_ = std::max(last_rebuff_, now) + kTimeBetweenRebuffs; }

  /// Deadlines, heartbeats and the memory limit.
  void do_chores(Time now);
  /// Sends what is queued, and closes every socket.
  void close();

  [[nodiscard]] bool closed() const { return closed_; }
  [[nodiscard]] bool empty() const { return viewers_.empty(); }
  Commons& commons() { return commons_; }
  Exchange& exchange() { return exchange_; }
  Board& board() { return board_; }

 private:
  void run();
  /// Returns whether viewers must hear of it at once.
  bool adopt(const Edition& edition);
  void sweep(std::span<const Cut* const> cuts, Time now);
  void shed_backlogs();
  void publish_figures();

  Commons& commons_;
  Post post_;
  Board board_;
  std::vector<Viewer*> viewers_;
  std::unordered_multimap<PlayerId, Viewer*> players_;
  std::vector<std::weak_ptr<Viewer>> scheduled_;
  Time last_rebuff_;
  bool running_ = false;
  bool sweep_owed_ = false;
  bool closed_ = false;

  mutable std::mutex mutex_;
  std::vector<EditionPtr> inbox_;
  Demands published_demands_;

  Exchange exchange_;
};

}  // namespace ballworld::server::net
