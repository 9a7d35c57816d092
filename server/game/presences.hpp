#pragma once

#include <cstdint>
#include <map>
#include <mutex>
#include <optional>
#include <vector>

#include "server/ports.hpp"

namespace ballworld::server::game {

/// Who is connected, as each gateway last reported. Any thread may call it.
class Presences {
 public:
  void report(Presence presence);
  /// Forgets gateways that have gone quiet.
  void set_time(double seconds);

  [[nodiscard]] std::uint64_t viewers() const;
  /// Each player once, in rising order of id. Past `limit`, the earliest are left out.
  [[nodiscard]] std::vector<PlayerCard> players(std::size_t limit) const;
  [[nodiscard]] std::optional<PlayerCard> find(PlayerId id) const;

 private:
  struct Report {
    double seconds = 0;
    std::uint64_t viewers = 0;
    std::vector<PlayerCard> players;  // the highest id first
  };

  mutable std::mutex mutex_;
  std::map<std::uint64_t, Report> gateways_;
  double seconds_ = 0;
};

}  // namespace ballworld::server::game
