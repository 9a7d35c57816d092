#include <array>
#include <charconv>
#include <cstdlib>

#include "protocol/codec/format.hpp"
#include "protocol/snapshot.hpp"
#include "protocol/text.hpp"

namespace ballworld::protocol {
namespace {

void append_whole(std::string& out, std::string_view prefix, std::uint64_t value) {
  std::array<char, 20> digits;
  out += prefix;
  out.append(digits.data(), std::to_chars(digits.begin(), digits.end(), value).ptr - digits.data());
}

/// Exact, and short, since each scale is a power of two.
template <int kScale>
void append_quanta(std::string& out, std::string_view prefix, std::int32_t quanta) {
  out += prefix;
  append_whole(out, quanta < 0 ? "-" : "", std::abs(quanta) / kScale);
  int rest = std::abs(quanta) % kScale;
  if (rest != 0) out += '.';
  for (; rest != 0; rest = rest * 10 % kScale) out += static_cast<char>('0' + rest * 10 / kScale);
}

}  // namespace

std::string zone_json(std::string_view name, const sim::ZoneFrame& frame, bool with_velocities) {
  using namespace codec;
  constexpr std::size_t kUsualBallBytes = 100;
  const std::size_t count = frame.x.size();
  const bool velocities = with_velocities && !frame.vx.empty() && count <= kMaxBallsWithVelocities;
  std::string out = R"({"name":)";
  out.reserve(count * kUsualBallBytes);
  out += json_string(name);
  out += R"(,"balls":[)";
  for (std::size_t i = 0; i < count; ++i) {
    const sim::Roster& roster = *frame.roster;
    append_whole(out, i == 0 ? R"({"id":)" : R"(,{"id":)", roster.id[i]);
    append_quanta<kPositionScale>(out, R"(,"x":)", quantize_position(frame.x[i]));
    append_quanta<kPositionScale>(out, R"(,"y":)", quantize_position(frame.y[i]));
    if (velocities) {
      append_quanta<kVelocityScale>(out, R"(,"vx":)", quantize(frame.vx[i], kVelocityScale));
      append_quanta<kVelocityScale>(out, R"(,"vy":)", quantize(frame.vy[i], kVelocityScale));
    }
    append_quanta<kRadiusScale>(out, R"(,"radius":)", quantize(roster.radius[i], kRadiusScale));
    out.append(R"(,"color":")").append(write_color(roster.color[i]));
    append_whole(out, R"(","player":)", roster.owner[i]);
    const bool meeting = !frame.meeting.empty() && frame.meeting[i] != 0;
    out += meeting ? R"(,"meeting":true})" : R"(,"meeting":false})";
  }
  out += "]}";
  return out;
}

std::string snapshot_json(std::uint64_t tick, std::span<const std::string_view> zones) {
  std::string out;
  append_whole(out, R"({"type":"snapshot","tick":)", tick);
  out += R"(,"zones":[)";
  for (std::size_t i = 0; i < zones.size(); ++i) out.append(i == 0 ? "" : ",").append(zones[i]);
  out += "]}";
  return out;
}

}  // namespace ballworld::protocol
