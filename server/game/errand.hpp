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

/// A command that is too slow for one turn. Another thread prepares it and finds slots for the
/// drops that it settles. The tick then lands those a share at a time, and finishes it. The world
/// goes on all the while, but later commands wait, so what the plan assumed of the game stays true.
class Errand {
 public:
  using Finish = std::function<store::Ack()>;
  using Prepared = protocol::Result<Finish>;

  struct Plan {
    std::vector<sim::Forecast> settling;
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
  Prepared run(const Plan& plan);

  std::atomic<bool> abandoned_ = false;
  std::vector<sim::Landing> landings_;  // the other thread's until `prepared_` is set
  std::size_t taken_ = 0;
  std::optional<Prepared> prepared_;
  std::future<Prepared> job_;  // last, since it joins the thread that uses the rest
};

}  // namespace ballworld::server::game
