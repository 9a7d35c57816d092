#include "server/net/stream/broadcaster.hpp"

#include <pthread.h>

#include <algorithm>
#include <span>
#include <utility>

namespace ballworld::server::net {

Broadcaster::Broadcaster(std::function<Demands()> demands,
                         std::function<void(const EditionPtr&)> publish)
    : demands_(std::move(demands)), publish_(std::move(publish)) {
  for (std::size_t channel = 0; channel < kBinaryChannels; ++channel) {
    binary_.emplace_back(channel);
  }
  for (std::size_t channel = kJsonChannel; channel < kChannels; ++channel) {
    json_.emplace_back(channel);
  }
  thread_ = std::thread([this] { run(); });
}

void Broadcaster::push(const UpdatePtr& update) {
  {
    const std::lock_guard lock(mutex_);
    if (stopped_) {
      return;
    }
    queue_.push_back(update);
  }
  wake_.notify_one();
}

void Broadcaster::stop() {
  {
    const std::lock_guard lock(mutex_);
    stopped_ = true;
  }
  wake_.notify_one();
  if (thread_.joinable()) {
    thread_.join();
  }
}

void Broadcaster::run() {
  pthread_setname_np(pthread_self(), "encode");
  for (;;) {
    std::vector<UpdatePtr> updates;
    {
      std::unique_lock lock(mutex_);
      wake_.wait(lock, [this] { return stopped_ || !queue_.empty(); });
      updates.swap(queue_);
    }
    if (updates.empty()) {
      return;
    }
    for (const UpdatePtr& update : updates) {
      publish_update(update, &update == &updates.back());
    }
  }
}

void Broadcaster::publish_update(const UpdatePtr& update, bool latest) {
  ++turn_;
  Edition edition{.update = update};
  for (std::span rest(update->events); !rest.empty();) {
    const std::size_t count = std::min(rest.size(), EventBatch::kMaxEvents);
    edition.events.push_back(std::make_shared<const EventBatch>(rest.first(count)));
    rest = rest.subspan(count);
  }
  if (!update->zones.empty()) {
    snapshot_ = {snapshot_.number + 1, update->tick, update->bulletin, update->zones};
  }
  const auto publish = [&] { publish_(std::make_shared<Edition>(std::exchange(edition, {}))); };

  // Where encoding cannot keep up, the snapshots that are already stale are passed over.
  if (snapshot_.number == 0 ||
      (!latest && !update->must_show && is_heavy(snapshot_, ~ZoneMask{0}))) {
    publish();
    return;
  }
  const Demands demands = demands_();
  ZoneMask keyframes = 0;
  for (std::size_t channel = 0; channel < binary_.size(); ++channel) {
    binary_[channel].advance(snapshot_, turn_, update->must_show, demands[channel], edition.cuts);
    keyframes |= demands[channel].keyframes;
  }
  for (std::size_t form = 0; form < json_.size(); ++form) {
    json_[form].advance(snapshot_, demands[kJsonChannel + form], edition.cuts);
  }
  if (is_heavy(snapshot_, keyframes)) {
    publish();  // those who follow the stream do not wait for the joiners' keyframes
  }
  for (std::size_t channel = 0; channel < binary_.size(); ++channel) {
    binary_[channel].add_keyframes(demands[channel], edition.cuts);
  }
  if (edition.update || !edition.cuts.empty()) {
    publish();
  }
}

}  // namespace ballworld::server::net
