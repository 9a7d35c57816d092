#include "sim/zones/zone.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <stdexcept>

#include "ballworld/sim/layout.hpp"
#include "sim/scene/area.hpp"
#include "sim/scene/palette.hpp"

namespace ballworld::sim {
namespace {

std::vector<float> in_roster_order(std::span<const float> values,
                                   std::span<const std::uint32_t> rows) {
  std::vector<float> ordered(values.size());
  for (std::size_t i = 0; i < values.size(); ++i) {
    ordered[rows[i]] = values[i];
  }
  return ordered;
}

std::vector<float> take_motion_column(BlockReader& in, std::size_t count) {
  std::vector<float> column = in.take_list<float>(count);
  require_intact(
      std::ranges::all_of(column, [](float v) { return std::abs(v) <= 2 * kMaxZoneSide; }),
      "a ball is out of range");
  return column;
}

}  // namespace

Zone::Zone(const ZoneSetup& setup)
    : spec_(setup.spec),
      index_(setup.index),
      generator_(setup.seed, setup.index),
      slot_counts_(prizes_of(setup.spec).size()) {}

BallId Zone::populate(BallId first) {
  first_after_scene_ = first + spec_.balls.size() + spec_.count;
  add_scene_balls(first);
  return first_after_scene_;
}

std::string Zone::drop(const Drop& /*drop*/, BallId /*first*/) {
  throw std::logic_error("this zone takes no drops");
}

std::string Zone::spawn(const Spawn& /*spawn*/, BallId /*first*/) {
  throw std::logic_error("this zone takes no spawns");
}

std::optional<std::size_t> Zone::room_for(const Spawn& spawn, std::span<const BallId> ids) {
  const Generator before = generator_;
  double excess = excess_cover(draw_radii(spawn));
  generator_ = before;
  std::size_t balls = ball_count() + spawn.count;
  std::size_t leaving = 0;
  for (; excess > 0 || balls > spec_.max_balls; ++leaving) {
    if (leaving == ids.size()) {
      return std::nullopt;
    }
    if (const auto handle = register_.find(ids[leaving])) {
      excess -= cover_of(register_.record(*handle).radius);
      --balls;
    }
  }
  return leaving;
}

void Zone::remove(std::span<const BallId> ids) {
  std::vector<std::uint8_t> going(register_.rows().size());
  const std::size_t before = register_.size();
  const std::span<const physics::Handle> handles = balls().handle;
  for (const BallId id : ids) {
    if (const auto handle = register_.find(id)) {
      going[*handle] = 1;
      register_.strike(*handle);
    }
  }
  std::vector<std::uint32_t> indices;
  for (std::uint32_t i = 0; indices.size() < before - register_.size(); ++i) {
    if (going[handles[i]] != 0) {
      indices.push_back(i);
    }
  }
  if (!indices.empty()) {
    remove_at(indices);
  }
}

void Zone::clear() {
  std::vector<std::uint32_t> indices(register_.size());
  std::ranges::iota(indices, 0);
  if (!indices.empty()) {
    register_ = {};
    remove_at(indices);
  }
}

std::vector<Landing> Zone::land_early(std::span<const Landing> foreseen) {
  std::vector<Landing> landings;
  std::vector<BallId> ids;
  for (const Landing& landing : foreseen) {
    if (landing.slot < slot_counts_.size() && holds(landing.ball)) {
      count_landing(landing.slot);
      landings.push_back(landing);
      ids.push_back(landing.ball);
    }
  }
  remove(ids);
  return landings;
}

std::size_t Zone::drops_in_play() const {
  if (!takes_drops(spec_)) {
    return 0;
  }
  return waiting_count() + register_.size() - register_.count_below(first_after_scene_);
}

bool Zone::is_settled() const {
  const bool scene_balls_land = takes_drops(spec_) && !(spec_.board && spec_.board->recycle);
  return !(scene_balls_land && ball_count() > 0) && drops_in_play() == 0;
}

ZoneFrame Zone::capture(bool with_velocities) {
  ZoneFrame frame;
  frame.roster = register_.roster();
  const physics::BallView view = balls();
  const std::span<const std::uint32_t> row_of = register_.rows();
  std::vector<std::uint32_t> rows(view.size());
  std::ranges::transform(view.handle, rows.begin(),
                         [row_of](physics::Handle handle) { return row_of[handle]; });
  frame.x = in_roster_order(view.x, rows);
  frame.y = in_roster_order(view.y, rows);
  if (with_velocities) {
    frame.vx = in_roster_order(view.vx, rows);
    frame.vy = in_roster_order(view.vy, rows);
  }
  finish_frame(frame);
  return frame;
}

void Zone::save(BlockWriter& out) {
  out.put(generator_.position());
  out.put(first_after_scene_);
  out.put_list(slot_counts_);
  register_.save(out);
  save_motion(out);
}

void Zone::load(BlockReader& in) {
  generator_.seek(in.take<std::uint64_t>());
  first_after_scene_ = in.take<BallId>();
  slot_counts_ = in.take_list<std::uint64_t>(slot_counts_.size());
  register_.load(in);
  load_motion(in);
}

Color Zone::color_or_random(std::optional<Color> color) {
  return color ? *color : kBallColors.at(generator_.below(kBallColors.size()));
}

std::vector<float> Zone::draw_radii(const Spawn& spawn) {
  std::vector<float> radii(spawn.count);
  for (float& radius : radii) {
    radius = spawn.radius ? *spawn.radius : generator_.within(spec_.radius);
  }
  return radii;
}

Landing Zone::land(physics::Handle handle, std::uint32_t slot) {
  const BallRecord ball = register_.record(handle);
  register_.strike(handle);
  count_landing(slot);
  return landing_of(ball, slot);
}

void Zone::save_balls(BlockWriter& out) {
  const physics::BallView view = balls();
  out.put_list(view.handle);
  for (const std::span<const float> column : {view.x, view.y, view.vx, view.vy}) {
    out.put_list(column);
  }
}

std::vector<physics::Ball> Zone::load_balls(BlockReader& in) {
  const auto handles = in.take_list<physics::Handle>();
  register_.require_handles(handles);
  const std::vector<float> x = take_motion_column(in, handles.size());
  const std::vector<float> y = take_motion_column(in, handles.size());
  const std::vector<float> vx = take_motion_column(in, handles.size());
  const std::vector<float> vy = take_motion_column(in, handles.size());
  std::vector<physics::Ball> loaded(handles.size());
  for (std::size_t i = 0; i < loaded.size(); ++i) {
    loaded[i] = {handles[i], x[i], y[i], vx[i], vy[i], register_.record(handles[i]).radius};
  }
  return loaded;
}

}  // namespace ballworld::sim
