#include <algorithm>
#include <cmath>
#include <cstdint>
#include <map>

#include "protocol/snapshot.hpp"
#include "tests/fuzz/require.hpp"

namespace {

using namespace ballworld;

bool within_a_zone(const std::vector<float>& values) {
  return std::ranges::all_of(values, [](float v) { return std::abs(v) <= sim::kMaxZoneSide; });
}

/// What an edge does with each frame that it decodes.
struct Relay {
  void pass(const protocol::FramePtr& sent) {
    const auto result = decoder.decode(protocol::snapshot_header(0) + encoder.advance(sent));
    require(static_cast<bool>(result), "what is encoded decodes");
    const auto& got = *result->zones.at(0).frame;
    require(got.roster->id == sent->roster->id && got.meeting == sent->meeting &&
                got.peg_hits == sent->peg_hits,
            "balls and flags survive");
    require(got.x == sent->x || !within_a_zone(sent->x), "x survives");
    require(got.y == sent->y || !within_a_zone(sent->y), "y survives");
  }

  protocol::ZoneEncoder encoder{0};
  protocol::SnapshotDecoder decoder;
};

}  // namespace

/// The input is a connection's messages, each after its length in two bytes.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  protocol::SnapshotDecoder decoder;
  std::map<std::size_t, Relay> relays;
  for (std::size_t at = 2; at < size;) {
    const std::size_t length = std::min<std::size_t>(data[at - 2] << 8 | data[at - 1], size - at);
    // A copy of its own, so that a read past its end is seen.
    const std::vector<char> message(data + at, data + at + length);
    at += length + 2;
    const auto snapshot = decoder.decode({message.data(), length});
    if (!snapshot) continue;
    for (const auto& zone : snapshot->zones) relays[zone.zone].pass(zone.frame);
  }
  return 0;
}
