#include "server/relay/pending_queries.hpp"

#include <utility>
#include <vector>

#include "server/relay/pending_commands.hpp"

namespace ballworld::server::relay {
namespace {

constexpr std::size_t kMaxPendingQueries = 50'000;

}  // namespace

void PendingQueries::ask(Query query, Done done, Clock::time_point now) {
  {
    const std::scoped_lock lock(mutex_);
    if (pending_.size() < kMaxPendingQueries && send_(++asked_, std::move(query))) {
      pending_.emplace_hint(pending_.end(), asked_, Pending{std::move(done), now});
      return;
    }
  }
  done(std::unexpected(no_feed_error()));
}

void PendingQueries::answer(Response response) {
  std::unique_lock lock(mutex_);
  const auto entry = pending_.extract(response.ticket);
  lock.unlock();
  if (!entry) return;
  if (response.error) {
    entry.mapped().done(std::unexpected(std::move(*response.error)));
  } else {
    entry.mapped().done(std::move(response.answer));
  }
}

void PendingQueries::give_up(Clock::time_point stale) {
  std::vector<Done> failed;
  {
    const std::scoped_lock lock(mutex_);
    while (!pending_.empty() && pending_.begin()->second.asked < stale) {
      failed.push_back(std::move(pending_.extract(pending_.begin()).mapped().done));
    }
  }
  for (const Done& done : failed) done(std::unexpected(no_feed_error()));
}

}  // namespace ballworld::server::relay
