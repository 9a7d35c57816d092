#include <algorithm>
#include <map>

#include "protocol/codec/block.hpp"
#include "protocol/codec/motion.hpp"
#include "protocol/snapshot.hpp"

namespace ballworld::protocol {
namespace codec {
namespace {

constexpr std::uint64_t kIdLimit = std::uint64_t{1} << 53;
constexpr std::uint64_t kPegLimit = std::uint64_t{1} << 32;

template <typename T, typename Read>
std::vector<T> read_column(std::size_t count, Read read) {
  std::vector<T> values(count);
  for (T& value : values) value = read();
  return values;
}

std::vector<float> positions_of(const std::vector<std::int32_t>& quanta) {
  std::vector<float> values(quanta.size());
  std::ranges::transform(quanta, values.begin(),
                         [](auto q) { return dequantize(q, kPositionScale); });
  return values;
}

/// Where `added` will stand once merged into `ids`.
Indices merged_indices(const std::vector<sim::BallId>& ids, const std::vector<sim::BallId>& added) {
  Indices indices;
  for (const auto id : added) {
    const auto place = std::ranges::lower_bound(ids, id);
    if (place != ids.end() && *place == id) throw Malformed{"a ball is added twice"};
    indices.push_back(place - ids.begin() + indices.size());
  }
  return indices;
}

std::vector<std::uint8_t> read_meetings(Reader& in, std::size_t balls) {
  const std::uint64_t count = in.varint();
  if (count != 0 && count != balls) throw Malformed{"meeting flags do not match the balls"};
  const std::string_view flags = in.take((count + 7) / 8);
  std::vector<std::uint8_t> meeting(count);
  for (std::size_t i = 0; i < count; ++i) meeting[i] = flags[i / 8] >> (i % 8) & 1;
  return meeting;
}

void read_velocities(Reader& in, sim::ZoneFrame& frame) {
  if (in.varint() != frame.x.size()) throw Malformed{"velocities do not match the balls"};
  for (auto* column : {&frame.vx, &frame.vy}) {
    *column = read_column<float>(frame.x.size(),
                                 [&] { return dequantize(in.signed_varint(), kVelocityScale); });
  }
}

class ZoneDecoder {
 public:
  std::shared_ptr<sim::ZoneFrame> read(Reader& in) {
    const auto removed = in.rising<std::uint32_t>(tracks_.x.size());
    tracks_.erase(removed);
    read_motion(in, tracks_);
    const auto added = in.rising<sim::BallId>(kIdLimit);
    if (!removed.empty() || !added.empty()) change_roster(in, removed, added);

    auto frame = std::make_shared<sim::ZoneFrame>();
    frame->roster = roster_;
    frame->x = positions_of(tracks_.x);
    frame->y = positions_of(tracks_.y);
    frame->peg_hits = in.rising<std::uint32_t>(kPegLimit);
    frame->meeting = read_meetings(in, tracks_.x.size());
    return frame;
  }

 private:
  void change_roster(Reader& in, const Indices& removed, const std::vector<sim::BallId>& added) {
    auto roster = std::make_shared<sim::Roster>(*roster_);
    erase_at(roster->id, removed);
    const Indices places = merged_indices(roster->id, added);
    insert_at(roster->id, places, added);
    const auto change = [&]<typename T>(std::vector<T>& column, auto read) {
      erase_at(column, removed);
      insert_at(column, places, read_column<T>(added.size(), read));
    };
    change(roster->radius, [&] { return dequantize(in.varint() & kMaxQuanta, kRadiusScale); });
    change(roster->color, [&] { return in.varint() & 0xFFFFFF; });
    change(roster->owner, [&] { return in.varint(); });
    roster_ = std::move(roster);

    Tracks arrivals;
    for (auto* column : {&arrivals.x, &arrivals.y, &arrivals.step_x, &arrivals.step_y}) {
      *column = read_column<std::int32_t>(added.size(), [&] { return in.signed_varint(); });
    }
    tracks_.insert(places, arrivals);
  }

  std::shared_ptr<const sim::Roster> roster_ = std::make_shared<sim::Roster>();
  Tracks tracks_;
};

}  // namespace
}  // namespace codec

struct SnapshotDecoder::State {
  DecodedSnapshot read(codec::Reader in) {
    using namespace codec;
    if (in.byte() != kFormatVersion) throw Malformed{"its format is not known"};
    DecodedSnapshot snapshot{.tick = in.varint()};
    std::shared_ptr<sim::ZoneFrame> latest;
    while (!in.done()) {
      const std::size_t zone = in.varint();
      const std::uint8_t flags = in.byte();
      const std::string_view body = in.take(in.varint());
      const auto kind = static_cast<BlockKind>(flags & ~kCompressed);
      if (kind > BlockKind::velocities) continue;
      const bool compressed = (flags & kCompressed) != 0;
      const std::string expanded = compressed ? decompress(body) : "";
      Reader payload(compressed ? expanded : body);

      if (kind == BlockKind::velocities) {
        if (!latest || snapshot.zones.back().zone != zone)
          throw Malformed{"velocities follow no block of their zone"};
        read_velocities(payload, *latest);
        continue;
      }
      if (std::ranges::count(snapshot.zones, zone, &DecodedZone::zone) > 0)
        throw Malformed{"a zone comes twice"};
      if (kind == BlockKind::keyframe) zones[zone] = {};
      if (!zones.contains(zone)) throw Malformed{"a zone has had no keyframe"};
      latest = zones[zone].read(payload);
      snapshot.zones.push_back({zone, kind == BlockKind::keyframe, latest});
    }
    return snapshot;
  }

  std::map<std::size_t, codec::ZoneDecoder> zones;
};

SnapshotDecoder::SnapshotDecoder() : state_(std::make_unique<State>()) {}
SnapshotDecoder::SnapshotDecoder(SnapshotDecoder&& other) noexcept = default;
SnapshotDecoder& SnapshotDecoder::operator=(SnapshotDecoder&& other) noexcept = default;
SnapshotDecoder::~SnapshotDecoder() = default;

Result<DecodedSnapshot> SnapshotDecoder::decode(std::string_view message) {
  try {
    return state_->read(codec::Reader(message));
  } catch (const codec::Malformed& malformed) {
    state_->zones.clear();
    return std::unexpected(
        Error{ErrorCode::bad_request, std::string("bad snapshot: ") + malformed.cause});
  }
}

}  // namespace ballworld::protocol
