#include "server/game/errand.hpp"

#include <algorithm>
#include <chrono>

namespace ballworld::server::game {
namespace {

constexpr std::chrono::milliseconds kErrandPatience{2};

}  // namespace

Errand::Errand(Plan plan, std::launch launch)
    : job_(std::async(launch, [this, held = std::move(plan)] { return run(held); })) {}

Errand::Prepared Errand::run(const Plan& plan) {
  Prepared finish = plan.prepare();
  if (!finish) return finish;
  for (const sim::Forecast& forecast : plan.settling) {
    landings_.append_range(forecast([this] { return !abandoned_; }));
  }
  return finish;
}

const Errand::Prepared* Errand::prepared() {
  if (!prepared_ && job_.wait_for(kErrandPatience) != std::future_status::timeout) {
    prepared_ = job_.get();
  }
  return prepared_ ? &*prepared_ : nullptr;
}

std::span<const sim::Landing> Errand::take_landings(std::size_t most) {
  const auto rest = std::span(landings_).subspan(taken_, std::min(most, landings_.size() - taken_));
  const auto end = std::ranges::find_if(
      rest, [&](const sim::Landing& landing) { return landing.zone != rest.front().zone; });
  taken_ += end - rest.begin();
  return {rest.begin(), end};
}

}  // namespace ballworld::server::game
