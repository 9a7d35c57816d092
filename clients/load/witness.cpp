#include "clients/load/witness.hpp"

#include <algorithm>
#include <functional>
#include <iterator>
#include <utility>

namespace ballworld::load {
namespace {

template <typename... Columns>
std::size_t hash_columns(const Columns&... columns) {
  const auto hash = [](const auto& column) {
    return std::hash<std::string_view>()(
        {reinterpret_cast<const char*>(column.data()), column.size() * sizeof column[0]});
  };
  std::size_t total = 0;
  ((total = 31 * total + hash(columns)), ...);
  return total;
}

}  // namespace

void Witness::on_snapshot(Checker& checker, std::string_view message, Time now) {
  const auto snapshot = checker.decoder.decode(message);
  if (!snapshot) {
    ++report_.decode_errors;
    return;
  }
  for (const protocol::DecodedZone& zone : snapshot->zones) {
    compare(snapshot->tick, zone, now);
    const auto before = std::exchange(checker.rosters[zone.zone], zone.frame->roster);
    if (before && before != zone.frame->roster) {
      note_new_balls(*before, *zone.frame->roster, now);
    }
  }
}

void Witness::compare(std::uint64_t tick, const protocol::DecodedZone& zone, Time now) {
  const sim::ZoneFrame& frame = *zone.frame;
  const sim::Roster& roster = *frame.roster;
  const std::size_t hash = hash_columns(roster.id, roster.radius, roster.color, roster.owner,
                                        frame.x, frame.y, frame.meeting);
  const auto [earlier, is_first] =
      sightings_.try_emplace({tick, zone.zone, roster.id.size()}, Sighting{now, hash});
  if (!is_first) {
    ++report_.comparisons;
    report_.disagreements += earlier->second.hash != hash ? 1 : 0;
  }
}

void Witness::note_new_balls(const sim::Roster& before, const sim::Roster& after, Time now) {
  std::vector<sim::BallId> fresh;
  std::ranges::set_difference(after.id, before.id, std::back_inserter(fresh));
  for (const sim::BallId id : fresh) {
    Ball& ball = balls_.try_emplace(id, Ball{now}).first->second;
    if (ball.acknowledged) {
      report_.measured.visible.add(now - ball.noted);
    } else {
      ball.seen.push_back(now);
    }
  }
}

void Witness::on_ack(sim::BallId ball, Time sent) {
  for (const Time seen : std::exchange(balls_[ball], {sent, true}).seen) {
    report_.measured.visible.add(seen - sent);
  }
}

void Witness::forget_before(Time time) {
  const auto is_old = [time](const auto& entry) { return entry.second.noted < time; };
  std::erase_if(balls_, is_old);
  std::erase_if(sightings_, is_old);
}

}  // namespace ballworld::load
