#include "server/game/errand.hpp"

#include <algorithm>
#include <chrono>

namespace ballworld::server::game {
namespace {

constexpr std::chrono::milliseconds kErrandPatience{2};

template <class T>
bool is_ready(const std::future<T>& job) {
  return job.wait_for(kErrandPatience) != std::future_status::timeout;
}

}  // namespace

Errand::Errand(Plan plan, std::launch launch)
    : settling_(std::move(plan.settling)),
      launch_(launch),
      preparing_(std::async(launch, std::move(plan.prepare))) {}

const Errand::Prepared* Errand::prepared() {
  if (!prepared_) {
    if (!is_ready(preparing_)) return nullptr;
    prepared_ = preparing_.get();
    if (*prepared_ && settling_) {
      forecasting_ = std::async(launch_, [this, forecasts = settling_()] {
        std::vector<sim::Landing> landings;
        for (const sim::Forecast& forecast : forecasts) {
          landings.append_range(forecast([this] { return !abandoned_; }));
        }
        return landings;
      });
    }
  }
  if (forecasting_.valid()) {
    if (!is_ready(forecasting_)) return nullptr;
    landings_ = forecasting_.get();
  }
  return &*prepared_;
}

std::span<const sim::Landing> Errand::take_landings(std::size_t most) {
  const auto rest = std::span(landings_).subspan(taken_, std::min(most, landings_.size() - taken_));
  const auto end = std::ranges::find_if(
      rest, [&](const sim::Landing& landing) { return landing.zone != rest.front().zone; });
  taken_ += end - rest.begin();
  return {rest.begin(), end};
}

}  // namespace ballworld::server::game
