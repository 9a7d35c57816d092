#pragma once

#include <atomic>
#include <functional>
#include <future>
#include <optional>
#include <span>
#include <vector>

#include "ballworld/sim/world.hpp"
#include "protocol/errors.hpp"
#include "server/store/rows.hpp"

namespace ballworld::server::game {

/// A command that is too slow for one turn. Another thread prepares it, and then finds slots for
/// the drops that it settles. The tick then lands those a share at a time, and finishes it. The
/// world goes on all the while, but later commands wait, so what the plan assumed of the game stays
/// true.
class Errand {
 public:
  using Finish = std::function<store::Ack()>;
  using Prepared = protocol::Result<Finish>;

  struct Plan {
    /// The tick calls it once `prepare` has succeeded, since drops go on falling until then.
    std::move_only_function<std::vector<sim::Forecast>()> settling;
    std::function<Prepared()> prepare;  // it must touch nothing of the game's
  };

  Errand(Plan plan, std::launch launch);
  /// Waits for `prepare`, but not for the forecasts.
  ~Errand() { abandoned_ = true; }

  /// Null until the other thread is done. It waits a moment, so that a small errand takes one turn.
  const Prepared* prepared();
  /// Once prepared: up to `most` landings that have not been taken, all of one zone.
  std::span<const sim::Landing> take_landings(std::size_t most);
  [[nodiscard]] bool has_landings() const { return taken_ < landings_.size(); }

 private:
  std::move_only_function<std::vector<sim::Forecast>()> settling_;
  std::launch launch_;
  std::atomic<bool> abandoned_ = false;
  std::vector<sim::Landing> landings_;
  std::size_t taken_ = 0;
  std::optional<Prepared> prepared_;
  // Last, since they join the threads that use the rest.
  std::future<Prepared> preparing_;
  std::future<std::vector<sim::Landing>> forecasting_;
};

}  // namespace ballworld::server::game
