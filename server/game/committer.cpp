#include "server/game/committer.hpp"

#include <spdlog/spdlog.h>

#include <algorithm>
#include <ranges>

namespace ballworld::server::game {

void Committer::add(Turn turn) {
  const std::lock_guard lock(mutex_);
  arrivals_.push_back(std::move(turn));
  ++backlog_.turns;
}

Committer::Backlog Committer::backlog() const {
  const std::lock_guard lock(mutex_);
  return backlog_;
}

bool Committer::commit() {
  {
    const std::lock_guard lock(mutex_);
    group_.append_range(std::views::as_rvalue(arrivals_));
    arrivals_.clear();
  }
  const auto has_batch = [](const Turn& turn) { return turn.batch.has_value(); };
  release(std::ranges::find_if(group_, has_batch) - group_.begin());
  if (group_.empty()) return true;

  std::vector<const store::Batch*> batches;
  for (const Turn& turn : group_) {
    if (turn.batch) batches.push_back(&*turn.batch);
  }
  std::optional<std::string> failure;
  try {
    writer_.commit(batches);
  } catch (const std::runtime_error& error) {
    failure = error.what();
  }
  const bool was_failing = backlog().failure.has_value();
  if (failure && !was_failing) spdlog::error("the world holds; cannot store: {}", *failure);
  if (!failure && was_failing) spdlog::info("the store works again, and the world goes on");
  {
    const std::lock_guard lock(mutex_);
    backlog_.failure = failure;
  }
  if (failure) return false;
  ids_.allow(batches.back()->world.player_ceiling);
  release(group_.size());
  return true;
}

void Committer::release(std::size_t count) {
  for (std::size_t index = 0; index < count; ++index) {
    const std::uint64_t clock = group_[index].view.clock;
    feed_.release(std::move(group_[index]), index + 1 == count);
    const std::lock_guard lock(mutex_);
    --backlog_.turns;
    backlog_.durable_clock = clock;
  }
  group_.erase(group_.begin(), group_.begin() + static_cast<std::ptrdiff_t>(count));
}

}  // namespace ballworld::server::game
