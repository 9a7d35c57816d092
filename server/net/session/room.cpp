#include "server/net/session/room.hpp"

#include <algorithm>
#include <utility>

#include "server/net/session/viewer.hpp"

namespace ballworld::server::net {
namespace {

/// A thread that is late sends several snapshots in one write, which is how it catches up. Past
/// this many it skips them, and its viewers move to a lower rate.
constexpr std::size_t kMaxCutsPerSweep = 64;

}  // namespace

Room::Room(Commons& commons, Ports ports, unsigned thread, const Post& post)
    : commons_(commons), post_(post), exchange_(ports, commons.id, thread, post) {}

void Room::offer(const EditionPtr& edition) {
  std::unique_lock lock(mutex_);
  inbox_.push_back(edition);
  if (inbox_.size() == 1) {
    lock.unlock();
    post_([this] { run(); });
  }
}

Demands Room::demands() const {
  const std::lock_guard lock(mutex_);
  return published_demands_;
}

void Room::add(Viewer& viewer) {
  viewer.room_index = viewers_.size();
  viewers_.push_back(&viewer);
}

void Room::remove(Viewer& viewer) {
  viewers_.back()->room_index = viewer.room_index;
  viewers_[viewer.room_index] = viewers_.back();
  viewers_.pop_back();
}

void Room::add_player(PlayerId player, Viewer& viewer) {
  players_.emplace(player, &viewer);
}

void Room::remove_player(PlayerId player, Viewer& viewer) {
  const auto [first, last] = players_.equal_range(player);
  players_.erase(std::find_if(first, last, [&](auto& entry) { return entry.second == &viewer; }));
}

void Room::schedule(const std::shared_ptr<Viewer>& viewer) {
  scheduled_.push_back(viewer);
  if (scheduled_.size() == 1 && !running_) {
    post_([this] { run(); });
  }
}

void Room::run() {
  std::vector<EditionPtr> editions;
  {
    const std::lock_guard lock(mutex_);
    editions.swap(inbox_);
  }
  running_ = true;
  bool urgent = sweep_owed_ && !editions.empty();
  std::vector<const Cut*> cuts;
  for (const EditionPtr& edition : editions) {
    urgent = (edition->update && adopt(*edition)) || urgent;
    if (cuts.size() > kMaxCutsPerSweep) {
      cuts.clear();
    }
    for (const Cut& cut : edition->cuts) {
      cuts.push_back(&cut);
    }
  }
  running_ = false;
  std::erase_if(cuts, [&](const Cut* cut) { return cut->scene != board_.update->bulletin->scene; });

  const Time now = Clock::now();
  const auto scheduled = std::exchange(scheduled_, {});
  if (urgent || !cuts.empty()) {
    sweep(cuts, now);
  } else {
    for (const auto& each : scheduled) {
      if (const auto viewer = each.lock()) {
        viewer->deliver(now);
      }
    }
  }
  publish_figures();
}

bool Room::adopt(const Edition& edition) {
  const Update& update = *edition.update;
  if (!update.bulletin || !update.bulletin->scene) {
    return false;  // an edge that has yet to hear from its authority
  }
  const Bulletin& bulletin = *update.bulletin;
  if (board_.update &&
      (bulletin.world != board_.update->bulletin->world || update.seq < board_.events.seq())) {
    for (const auto& [player, viewer] : players_) {
      viewer->close(CloseCode::try_again, "the world was replaced");
    }
    board_.events = {};
  }

  const TopicVersions versions = board_.versions;
  const auto post_topic = [&](Topic topic, const SharedText& text) {
    if (std::exchange(board_.topics[topic], text) != text) {
      ++board_.versions[topic];
    }
  };
  post_topic(scene_topic, bulletin.scene);
  post_topic(status_topic, bulletin.status);
  post_topic(raffle_topic, bulletin.raffle);
  const bool urgent = versions != board_.versions;
  post_topic(totals_topic, bulletin.totals);
  // Totals and events wait one turn for a snapshot to ride with, which saves a write per viewer.
  sweep_owed_ = sweep_owed_ || versions != board_.versions || update.seq != board_.events.seq();

  board_.update = edition.update;
  for (const auto& batch : edition.events) {
    board_.events.append(batch);
  }
  board_.events.reach(update.seq);
  exchange_.settle(update);
  for (const Notice& notice : update.notices) {
    const auto [first, last] = players_.equal_range(notice.player);
    std::for_each(first, last, [&](auto& entry) { entry.second->notify(notice); });
  }
  return urgent;
}

void Room::sweep(std::span<const Cut* const> cuts, Time now) {
  sweep_owed_ = false;
  board_.demands = {};
  SnapshotMessages messages(cuts);
  // Each step is taken for several viewers in a row: their cache misses then overlap, and our code
  // stays warm, which the kernel's work on each write would undo.
  for (std::span rest(viewers_); !rest.empty();) {
    const auto batch = rest.first(std::min(rest.size(), board_.parcels.size()));
    rest = rest.subspan(batch.size());
    for (const Viewer* viewer : batch) {
      viewer->prefetch();
    }
    for (std::size_t i = 0; i < batch.size(); ++i) {
      batch[i]->compose(messages, now, board_.parcels[i]);
    }
    for (std::size_t i = 0; i < batch.size(); ++i) {
      batch[i]->write(board_.parcels[i], now);
    }
    messages.trim();
  }
}

void Room::do_chores(Time now) {
  for (Viewer* viewer : viewers_) {
    viewer->do_chores(now);
  }
  shed_backlogs();
  publish_figures();
}

void Room::shed_backlogs() {
  if (board_.traffic.backlog_bytes <= kMaxBacklogBytesPerThread) {
    return;
  }
  std::vector<Viewer*> stalled;
  std::ranges::copy_if(viewers_, std::back_inserter(stalled),
                       [](const Viewer* viewer) { return viewer->outbox().backlog_bytes() > 0; });
  std::ranges::sort(stalled, {}, [](const Viewer* each) { return each->outbox().blocked_since(); });
  // The most recent stays, since one snapshot of the largest world may pass the limit alone.
  for (std::size_t i = 0;
       i + 1 < stalled.size() && board_.traffic.backlog_bytes > kMaxBacklogBytesPerThread; ++i) {
    stalled[i]->drop();
  }
}

void Room::publish_figures() {
  commons_.metrics.note_sent(std::exchange(board_.traffic.sent_bytes, 0),
                             std::exchange(board_.sent_snapshots, 0));
  const std::lock_guard lock(mutex_);
  published_demands_ = board_.demands;
}

void Room::close() {
  run();
  closed_ = true;
  for (Viewer* viewer : viewers_) {
    viewer->deliver(Clock::now());
    viewer->close(CloseCode::going_away, "the server is stopping");
  }
}

}  // namespace ballworld::server::net
