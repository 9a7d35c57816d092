#include <algorithm>

#include "sim/board/galton_flight.hpp"
#include "sim/scene/palette.hpp"
#include "sim/zones/zone.hpp"

namespace ballworld::sim {
namespace {

// The balls of one drop leave the mouth in a stream, or they would hide each other.
constexpr std::uint64_t kTicksBetweenPoured = 8;
constexpr std::uint64_t kLongestPour = 3 * kTicksPerSecond;

class GaltonZone final : public Zone {
 public:
  explicit GaltonZone(const ZoneSetup& setup)
      : Zone(setup), plan_(setup.spec), struck_(GaltonPlan::peg_index(plan_.rows, 0)) {}

  std::string drop(const Drop& drop, BallId first) override {
    const std::uint64_t pour = std::min(drop.count * kTicksBetweenPoured, kLongestPour);
    for (std::uint32_t i = 0; i < drop.count; ++i) {
      Flight flight = draw_flight(spec(), plan_, generator());
      flight.age = -static_cast<std::int32_t>(i * pour / drop.count);
      flight.handle = ball_register().enrol(
          {first + i, drop.owner, flight.radius, drop.color.value_or(kDropColor)});
      flights_.push_back(flight);
    }
    return {};
  }

  void step(std::vector<Landing>& landings) override {
    for (Flight& flight : flights_) {
      const std::int32_t hopping = ++flight.age - Flight::kEntryTicks;
      if (flight.age >= flight.landing_age) {
        landings.push_back(land(flight.handle, flight.slot()));
      } else if (hopping >= 0 && hopping % flight.hop_ticks == 0) {
        note_strike(flight, hopping / flight.hop_ticks);
      }
    }
    drop_finished_flights();
  }

  Forecast forecast(std::optional<OwnerId> owner) override {
    std::vector<Landing> landings;
    for (const Flight& flight : flights_) {
      if (const BallRecord ball = ball_register().record(flight.handle); is_drop_of(ball, owner)) {
        landings.push_back(landing_of(ball, flight.slot()));
      }
    }
    if (landings.empty()) {
      return {};
    }
    return [known = std::move(landings)](const std::function<bool()>& /*wanted*/) { return known; };
  }

 private:
  void note_strike(const Flight& flight, int row) {
    if (row < plan_.rows) {
      struck_[GaltonPlan::peg_index(row, flight.column(row))] = true;
    }
  }

  void drop_finished_flights() {
    std::erase_if(flights_, [](const Flight& flight) { return flight.age >= flight.landing_age; });
  }

  void add_scene_balls(BallId first) override { drop({.count = spec().count}, first); }

  // Positions are worked out only when someone looks.
  physics::BallView balls() override {
    handle_.resize(flights_.size());
    for (std::vector<float>* column : {&x_, &y_, &vx_, &vy_, &radius_}) {
      column->resize(flights_.size());
    }
    for (std::size_t i = 0; i < flights_.size(); ++i) {
      const physics::Ball ball = ball_in_flight(flights_[i], plan_);
      handle_[i] = ball.handle;
      x_[i] = ball.x;
      y_[i] = ball.y;
      vx_[i] = ball.vx;
      vy_[i] = ball.vy;
      radius_[i] = ball.radius;
    }
    return {handle_, x_, y_, vx_, vy_, radius_};
  }

  void remove_at(std::span<const std::uint32_t> indices) override {
    for (const std::uint32_t index : indices) {
      flights_[index].age = flights_[index].landing_age;
    }
    drop_finished_flights();
  }

  void finish_frame(ZoneFrame& frame) override {
    for (std::uint32_t peg = 0; peg < struck_.size(); ++peg) {
      if (struck_[peg]) {
        frame.peg_hits.push_back(peg);
        struck_[peg] = false;
      }
    }
  }

  void save_motion(BlockWriter& out) override { out.put_list(flights_); }

  void load_motion(BlockReader& in) override {
    flights_ = in.take_list<Flight>();
    for (const Flight& flight : flights_) {
      require_intact(
          flight.path >> plan_.rows == 0 && flight.hop_ticks > 0 && flight.age < flight.landing_age,
          "a ball is out of range");
    }
    ball_register().require_handles(balls().handle);
  }

  GaltonPlan plan_;
  std::vector<Flight> flights_;
  std::vector<bool> struck_;  // by peg, since the last capture
  std::vector<physics::Handle> handle_;
  std::vector<float> x_, y_, vx_, vy_, radius_;
};

}  // namespace

std::unique_ptr<Zone> make_galton_zone(const ZoneSetup& setup) {
  return std::make_unique<GaltonZone>(setup);
}

}  // namespace ballworld::sim
