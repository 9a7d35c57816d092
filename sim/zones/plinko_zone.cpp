#include <algorithm>
#include <deque>
#include <optional>
#include <unordered_map>

#include "sim/board/lone_board.hpp"
#include "sim/board/mouth_map.hpp"
#include "sim/board/referee.hpp"
#include "sim/scene/palette.hpp"
#include "sim/scene/wording.hpp"
#include "sim/zones/solid_zone.hpp"

namespace ballworld::sim {
namespace {

class PlinkoZone final : public SolidZone {
 public:
  explicit PlinkoZone(const ZoneSetup& setup)
      : SolidZone(setup, board_physics(setup.spec)), plan_(setup.spec), referee_(setup.spec) {}

  std::string drop(const Drop& drop, BallId first) override {
    const Generator before = generator();
    std::vector<Entrant> entrants;
    std::size_t entering = 0;
    for (std::uint32_t i = 0; i < drop.count; ++i) {
      Entrant entrant{{first + i, drop.owner, generator().within(spec().radius),
                       drop.color.value_or(kDropColor)},
                      entry_x(spec(), plan_, drop.x, generator())};
      if (waiting_.empty() && !mouth().is_full()) {
        entrant.x = claim(entrant.x, entrant.ball.radius);
        ++entering;
      } else if (waiting_.size() + drop.count - entering > kMaxWaitingDrops) {
        generator() = before;
        mouth_.reset();
        return "at most " + shown(kMaxWaitingDrops) + " drops may wait at its mouth";
      }
      entrants.push_back(entrant);
    }
    for (std::size_t i = 0; i < entering; ++i) {
      enter(entrants[i].ball, entrants[i].x);
    }
    waiting_.insert(waiting_.end(), entrants.begin() + static_cast<std::ptrdiff_t>(entering),
                    entrants.end());
    return {};
  }

  void remove(std::span<const BallId> ids) override {
    std::vector<BallId> sorted(ids.begin(), ids.end());
    std::ranges::sort(sorted);
    std::erase_if(waiting_, [&](const Entrant& entrant) {
      return std::ranges::binary_search(sorted, entrant.ball.id);
    });
    SolidZone::remove(ids);
  }

  void clear() override {
    waiting_.clear();
    SolidZone::clear();
  }

  void step(std::vector<Landing>& landings) override {
    SolidZone::step(landings);
    mouth_.reset();
    const std::vector<Referee::Arrival> arrivals = referee_.review(solver(), generator());
    // Players go first, or a board of recycled balls could keep them waiting for ever.
    for (; !waiting_.empty() && !mouth().is_full(); waiting_.pop_front()) {
      enter(waiting_.front().ball, claim(waiting_.front().x, waiting_.front().ball.radius));
    }
    std::vector<std::uint32_t> landed;
    for (const auto [index, slot] : arrivals) {
      const physics::Handle handle = balls().handle[index];
      if (recycles(ball_register().record(handle))) {
        count_landing(slot);
        recycle(index);
      } else {
        landings.push_back(land(handle, slot));
        landed.push_back(index);
      }
    }
    if (!landed.empty()) {
      remove_at(landed);
    }
    mouth_.reset();
  }

  Forecast forecast(std::optional<OwnerId> owner) override {
    std::vector<LoneDrop> drops;
    const physics::BallView falling = balls();
    for (std::size_t i = 0; i < falling.size(); ++i) {
      const BallRecord ball = ball_register().record(falling.handle[i]);
      if (is_drop_of(ball, owner)) {
        drops.push_back({falling[i], landing_of(ball, 0)});
      }
    }
    for (const auto& [ball, x] : waiting_) {
      if (is_drop_of(ball, owner)) {
        drops.push_back({{0, x, plan_.mouth().y, 0, 0, ball.radius}, landing_of(ball, 0)});
      }
    }
    return drops.empty() ? Forecast{} : forecast_alone(spec(), std::move(drops), generator());
  }

  /// Viewers may have seen a drop go between the dividers since its slot was foreseen.
  std::vector<Landing> land_early(std::span<const Landing> foreseen) override {
    std::unordered_map<physics::Handle, std::uint32_t> reached;
    const physics::BallView falling = balls();
    for (std::size_t i = 0; i < falling.size(); ++i) {
      if (plan_.is_in_a_slot(falling.y[i])) {
        reached[falling.handle[i]] = plan_.slot_at(falling.x[i]);
      }
    }
    std::vector<Landing> landings(std::from_range, foreseen);
    for (Landing& landing : landings) {
      const auto handle = ball_register().find(landing.ball);
      if (const auto slot = handle ? reached.find(*handle) : reached.end(); slot != reached.end()) {
        landing.slot = slot->second;
      }
    }
    return SolidZone::land_early(landings);
  }

  [[nodiscard]] std::size_t waiting_count() const override { return waiting_.size(); }

  void save_solver(BlockWriter& out) const override {
    SolidZone::save_solver(out);
    referee_.save(out, solver().balls());
  }

  void load_solver(BlockReader& in) override {
    SolidZone::load_solver(in);
    referee_.load(in, solver().balls());
  }

 private:
  struct Entrant {
    BallRecord ball;
    float x = 0;
  };

  // Built when first needed in a tick, and kept up as balls enter.
  MouthMap& mouth() {
    if (!mouth_) {
      mouth_.emplace(plan_, spec().radius.max, balls());
    }
    return *mouth_;
  }

  float claim(float wanted, float radius) {
    const float x = mouth().is_full() ? wanted : mouth().nearest_free(wanted);
    mouth().block(x, plan_.mouth().y, radius);
    return x;
  }

  void enter(const BallRecord& ball, float x) {
    add({ball_register().enrol(ball), x, plan_.mouth().y, 0, 0, ball.radius});
  }

  [[nodiscard]] bool recycles(const BallRecord& ball) const {
    return spec().board->recycle && ball.owner == 0 && is_from_scene(ball.id);
  }

  // It never leaves the roster, so it cannot wait: in a full mouth the solver eases it in.
  void recycle(std::uint32_t index) {
    const physics::Ball ball = balls()[index];
    const float anywhere = generator().between(plan_.mouth().left, plan_.mouth().right);
    const float x = claim(entry_x(spec(), plan_, anywhere, generator()), ball.radius);
    solver().move(index, x, std::max(plan_.mouth().y, ball.radius), 0, 0);
    referee_.start(ball.handle);
  }

  [[nodiscard]] bool holds(BallId id) const override {
    return SolidZone::holds(id) ||
           std::ranges::binary_search(waiting_, id, {}, [](auto& each) { return each.ball.id; });
  }

  [[nodiscard]] Area starting_area() const override { return plan_.field(); }

  void add(const physics::Ball& ball) override {
    referee_.start(ball.handle);
    SolidZone::add(ball);
  }

  void remove_at(std::span<const std::uint32_t> indices) override {
    mouth_.reset();
    SolidZone::remove_at(indices);
  }

  void save_motion(BlockWriter& out) override {
    SolidZone::save_motion(out);
    out.put(static_cast<std::uint32_t>(waiting_.size()));
    for (const Entrant& entrant : waiting_) {
      static_assert(sizeof(BallRecord) == 24, "records are stored as they are");
      out.put(entrant.ball);
      out.put(entrant.x);
    }
  }

  void load_motion(BlockReader& in) override {
    SolidZone::load_motion(in);
    for (auto left = in.take<std::uint32_t>(); left > 0; --left) {
      waiting_.push_back({in.take<BallRecord>(), in.take<float>()});
    }
  }

  PlinkoPlan plan_;
  Referee referee_;
  std::optional<MouthMap> mouth_;
  std::deque<Entrant> waiting_;
};

}  // namespace

std::unique_ptr<Zone> make_plinko_zone(const ZoneSetup& setup) {
  return std::make_unique<PlinkoZone>(setup);
}

}  // namespace ballworld::sim
