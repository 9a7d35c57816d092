#include <algorithm>
#include <numeric>

#include "protocol/codec/block.hpp"
#include "protocol/codec/motion.hpp"
#include "protocol/snapshot.hpp"

namespace ballworld::protocol {
namespace codec {
namespace {

struct RosterChange {
  Indices removed;  // in the earlier roster
  Indices added;    // in the later
};

/// How many ids match from the start. Whole stretches go by at the speed of `memcmp`.
std::size_t equal_run(std::span<const sim::BallId> a, std::span<const sim::BallId> b) {
  constexpr std::size_t kStretch = 64;
  const std::size_t most = std::min(a.size(), b.size());
  std::size_t run = 0;
  while (run + kStretch <= most && std::equal(&a[run], &a[run] + kStretch, &b[run]))
    run += kStretch;
  while (run < most && a[run] == b[run]) ++run;
  return run;
}

RosterChange compare_ids(const std::vector<sim::BallId>& before,
                         const std::vector<sim::BallId>& after) {
  RosterChange change;
  std::size_t b = 0;
  std::size_t a = 0;
  while (b < before.size() && a < after.size()) {
    if (before[b] == after[a]) {
      const std::size_t run = equal_run(std::span(before).subspan(b), std::span(after).subspan(a));
      b += run;
      a += run;
    } else if (before[b] < after[a]) {
      change.removed.push_back(b++);
    } else {
      change.added.push_back(a++);
    }
  }
  while (b < before.size()) change.removed.push_back(b++);
  while (a < after.size()) change.added.push_back(a++);
  return change;
}

const sim::Roster& roster_of(const sim::ZoneFrame& frame) {
  static const sim::Roster empty;
  return frame.roster ? *frame.roster : empty;
}

Tracks resting_tracks(const sim::ZoneFrame& frame, const Indices& indices) {
  Tracks tracks;
  for (const auto index : indices) {
    tracks.x.push_back(quantize_position(frame.x[index]));
    tracks.y.push_back(quantize_position(frame.y[index]));
  }
  tracks.step_x.resize(indices.size());
  tracks.step_y.resize(indices.size());
  return tracks;
}

template <typename Values, typename Code>
void write_column(BlockWriter& out, const Values& values, Code code) {
  put_varints(out.payload(), values, code);
  out.end_section();
}

void write_added(BlockWriter& out, const sim::Roster& roster, const Indices& indices,
                 const Tracks& tracks) {
  put_rising(out.payload(), pick_at(roster.id, indices));
  out.end_section();
  write_column(out, indices,
               [&](auto i) { return std::max(0, quantize(roster.radius[i], kRadiusScale)); });
  write_column(out, indices, [&](auto i) { return roster.color[i]; });
  write_column(out, indices, [&](auto i) { return roster.owner[i]; });
  for (const auto* column : {&tracks.x, &tracks.y, &tracks.step_x, &tracks.step_y}) {
    write_column(out, *column, zigzag);
  }
}

void write_hits_and_meetings(BlockWriter& out, const sim::ZoneFrame& frame) {
  put_rising(out.payload(), frame.peg_hits);
  const std::size_t count = frame.meeting.size();
  put_varint(out.payload(), count);
  for (std::size_t first = 0; first < count; first += 8) {
    unsigned flags = 0;
    for (std::size_t i = first; i < std::min(first + 8, count); ++i) {
      flags |= (frame.meeting[i] & 1U) << (i - first);
    }
    out.payload() += static_cast<char>(flags);
  }
}

}  // namespace
}  // namespace codec

std::string snapshot_header(std::uint64_t tick) {
  std::string header(1, codec::kFormatVersion);
  codec::put_varint(header, tick);
  return header;
}

struct ZoneEncoder::State {
  std::size_t zone = 0;
  bool started = false;
  FramePtr frame = std::make_shared<sim::ZoneFrame>();
  codec::Tracks tracks;
};

ZoneEncoder::ZoneEncoder(std::size_t zone) : state_(std::make_unique<State>()) {
  state_->zone = zone;
}
ZoneEncoder::ZoneEncoder(ZoneEncoder&& other) noexcept = default;
ZoneEncoder& ZoneEncoder::operator=(ZoneEncoder&& other) noexcept = default;
ZoneEncoder::~ZoneEncoder() = default;

std::string ZoneEncoder::advance(const FramePtr& frame) {
  using namespace codec;
  State& state = *state_;
  const sim::Roster& roster = roster_of(*frame);
  const auto [removed, added] = frame->roster == state.frame->roster
                                    ? RosterChange{}
                                    : compare_ids(roster_of(*state.frame).id, roster.id);
  BlockWriter out;
  out.payload().reserve(2 * frame->x.size());
  put_rising(out.payload(), removed);
  state.tracks.erase(removed);
  // New balls nearly always have the highest ids.
  if (const std::size_t kept = state.tracks.x.size(); added.empty() || added.front() == kept) {
    write_motion(out, state.tracks, std::span(frame->x).first(kept),
                 std::span(frame->y).first(kept));
  } else {
    auto x = frame->x;
    auto y = frame->y;
    erase_at(x, added);
    erase_at(y, added);
    write_motion(out, state.tracks, x, y);
  }
  const Tracks arrivals = resting_tracks(*frame, added);
  write_added(out, roster, added, arrivals);
  state.tracks.insert(added, arrivals);
  write_hits_and_meetings(out, *frame);
  state.frame = frame;
  // A keyframe is the change from an empty zone.
  return out.finish(state.zone,
                    std::exchange(state.started, true) ? BlockKind::delta : BlockKind::keyframe);
}

std::string ZoneEncoder::keyframe() const {
  using namespace codec;
  BlockWriter out;
  put_rising(out.payload(), Indices{});
  Tracks none;
  write_motion(out, none, {}, {});
  Indices all(state_->tracks.x.size());
  std::ranges::iota(all, 0);
  write_added(out, roster_of(*state_->frame), all, state_->tracks);
  write_hits_and_meetings(out, *state_->frame);
  return out.finish(state_->zone, BlockKind::keyframe);
}

std::string velocity_block(std::size_t zone, const sim::ZoneFrame& frame) {
  using namespace codec;
  if (frame.vx.empty() || frame.vx.size() > kMaxBallsWithVelocities) return {};
  BlockWriter out;
  put_varint(out.payload(), frame.vx.size());
  for (const auto* column : {&frame.vx, &frame.vy}) {
    write_column(out, *column, [](float v) { return zigzag(quantize(v, kVelocityScale)); });
  }
  return out.finish(zone, BlockKind::velocities);
}

}  // namespace ballworld::protocol
