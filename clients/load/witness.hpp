#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string_view>
#include <tuple>
#include <vector>

#include "clients/load/report.hpp"
#include "protocol/snapshot.hpp"

namespace ballworld::load {

/// One connection's decoded view of the world.
struct Checker {
  protocol::SnapshotDecoder decoder;
  std::map<std::size_t, std::shared_ptr<const sim::Roster>> rosters;
};

/// Compares what the checkers see, and times each new ball from its command to their screens.
class Witness {
 public:
  explicit Witness(Report& report) : report_(report) {}

  void on_snapshot(Checker& checker, std::string_view message, Time now);
  void on_ack(sim::BallId ball, Time sent);
  /// Keeps memory flat over a long run.
  void forget_before(Time time);

 private:
  struct Ball {
    Time noted;
    bool acknowledged = false;  // then `noted` is when its command was sent
    std::vector<Time> seen;     // an ack may come after other sockets show its ball
  };
  struct Sighting {
    Time noted;
    std::size_t hash;
  };

  void compare(std::uint64_t tick, const protocol::DecodedZone& zone, Time now);
  void note_new_balls(const sim::Roster& before, const sim::Roster& after, Time now);

  Report& report_;
  std::map<sim::BallId, Ball> balls_;
  // By tick, zone and number of balls, since the host can edit a paused world.
  std::map<std::tuple<std::uint64_t, std::size_t, std::size_t>, Sighting> sightings_;
};

}  // namespace ballworld::load
