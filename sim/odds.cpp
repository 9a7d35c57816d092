#include "ballworld/sim/odds.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <deque>
#include <stdexcept>

#include "sim/board/galton_plan.hpp"
#include "sim/board/lone_board.hpp"
#include "sim/zones/command_checks.hpp"

namespace ballworld::sim {
namespace {

constexpr double kStandardErrorsFor95 = 1.959964;

// The drops are dealt to lanes by their number alone, so threads change only who runs which.
constexpr std::uint64_t kMostLanes = 8;
constexpr std::uint64_t kFewestDropsInLane = 50'000;
constexpr std::uint64_t kBallsInFlight = 2'048;
constexpr int kTicksInRound = 60;
constexpr std::uint64_t kGaltonDropsInRound = 20'000;

// A share of the drops, falling together but passing through each other.
class OddsLane {
 public:
  OddsLane(const ZoneSpec& zone, std::optional<float> x, std::uint64_t drops, Generator generator,
           bool simd)
      : zone_(zone), x_(x), left_(drops), generator_(generator), slots_(prizes_of(zone).size()) {
    if (zone.board) {
      board_.emplace(Board{PlinkoPlan(zone), LoneBoard(zone, simd)});
      for (physics::Handle handle = 0; handle < kBallsInFlight && left_ > 0; ++handle) {
        release(*board_, handle);
      }
    }
  }

  [[nodiscard]] const std::vector<std::uint64_t>& slots() const { return slots_; }

  void run_round() {
    if (board_) {
      for (int tick = 0; tick < kTicksInRound; ++tick) {
        step(*board_);
      }
      return;
    }
    for (std::uint64_t i = 0; i < kGaltonDropsInRound && left_ > 0; ++i, --left_) {
      ++slots_[std::popcount(draw_galton_path(zone_, generator_))];
    }
  }

 private:
  struct Board {
    PlinkoPlan plan;
    LoneBoard balls;
  };

  void release(Board& board, physics::Handle handle) {
    --left_;
    board.balls.add({handle, entry_x(zone_, board.plan, x_, generator_), board.plan.mouth().y, 0, 0,
                     generator_.within(zone_.radius)});
  }

  void step(Board& board) {
    for (const auto [handle, slot] : board.balls.step(generator_)) {
      ++slots_[slot];
      if (left_ > 0) {
        release(board, handle);
      }
    }
  }

  const ZoneSpec& zone_;
  std::optional<float> x_;
  std::uint64_t left_;  // not yet released
  Generator generator_;
  std::vector<std::uint64_t> slots_;
  std::optional<Board> board_;
};

std::optional<float> aimed_x(const ZoneSpec& zone, std::optional<float> x) {
  if (!takes_drops(zone)) {
    throw std::invalid_argument(zone.name + " takes no drops");
  }
  if (const std::string fault = range_fault(zone, Drop{.x = x}); !fault.empty()) {
    throw std::invalid_argument(fault);
  }
  const Aim aim = zone.board ? zone.board->aim : Aim::centre;
  if (aim == Aim::random) {
    return std::nullopt;
  }
  if (aim == Aim::centre || !x) {
    return zone.width / 2;
  }
  const Mouth mouth = PlinkoPlan(zone).mouth();
  return std::clamp(*x, mouth.left, mouth.right);
}

void add_up(const std::deque<OddsLane>& lanes, Odds& odds) {
  odds.drops = 0;
  std::ranges::fill(odds.slots, 0);
  for (const OddsLane& lane : lanes) {
    for (std::size_t slot = 0; slot < odds.slots.size(); ++slot) {
      odds.slots[slot] += lane.slots()[slot];
      odds.drops += lane.slots()[slot];
    }
  }
}

}  // namespace

Odds measure_odds(const ZoneSpec& zone, const OddsRequest& request, Engine engine) {
  Odds odds{0, aimed_x(zone, request.x), std::vector<std::uint64_t>(prizes_of(zone).size())};
  const std::uint64_t lane_count =
      std::bit_floor(std::clamp<std::uint64_t>(request.drops / kFewestDropsInLane, 1, kMostLanes));
  std::deque<OddsLane> lanes;
  for (std::uint64_t lane = 0; lane < lane_count; ++lane) {
    const std::uint64_t extra = lane < request.drops % lane_count ? 1 : 0;
    lanes.emplace_back(zone, odds.x, (request.drops / lane_count) + extra,
                       Generator(request.seed, lane), engine.simd);
  }
  while (odds.drops < request.drops) {
    if (engine.workers != nullptr) {
      engine.workers->run(lanes.size(), [&](std::size_t lane) { lanes[lane].run_round(); });
    } else {
      std::ranges::for_each(lanes, &OddsLane::run_round);
    }
    add_up(lanes, odds);
    if (request.progress && !request.progress(odds.drops)) {
      break;
    }
  }
  return odds;
}

// Wilson's interval, which stays sound for a slot that few balls reach, or none.
Estimate chance_of(const Odds& odds, std::size_t slot) {
  if (odds.drops == 0) {
    return {0, 0, 1};
  }
  const auto drops = static_cast<double>(odds.drops);
  const auto hits = static_cast<double>(odds.slots.at(slot));
  const double z_squared = kStandardErrorsFor95 * kStandardErrorsFor95;
  const double middle = (hits + (z_squared / 2)) / (drops + z_squared);
  const double margin = kStandardErrorsFor95 *
                        std::sqrt((hits * (drops - hits) / drops) + (z_squared / 4)) /
                        (drops + z_squared);
  return {hits / drops, std::max(middle - margin, 0.0), std::min(middle + margin, 1.0)};
}

Estimate expected_points(const Odds& odds, std::span<const Prize> prizes) {
  double mean = 0;
  for (std::size_t slot = 0; slot < prizes.size(); ++slot) {
    mean += chance_of(odds, slot).value * prizes[slot].points;
  }
  double variance = 0;
  for (std::size_t slot = 0; slot < prizes.size(); ++slot) {
    const double deviation = prizes[slot].points - mean;
    variance += chance_of(odds, slot).value * deviation * deviation;
  }
  const double freedom = std::max(static_cast<double>(odds.drops) - 1, 1.0);
  const double margin = kStandardErrorsFor95 * std::sqrt(variance / freedom);
  return {mean, mean - margin, mean + margin};
}

}  // namespace ballworld::sim
