#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "server/ports.hpp"
#include "server/store/rows.hpp"

namespace ballworld::server::game {

/// The scene as viewers get it, which during a raffle has the raffle's board in it.
struct Stage {
  std::shared_ptr<const sim::Scene> scene;  // the round's own
  SharedText described;
};

struct ZoneTally {
  std::size_t balls = 0;
  std::vector<std::uint64_t> slots;
};

/// The state of the game at the end of a turn.
struct View {
  std::uint64_t tick = 0;
  std::uint64_t clock = 0;
  std::uint64_t seq = 0;
  std::uint64_t round = 0;
  store::Settings settings;
  Stage stage;
  SharedText raffle;
  std::vector<ZoneTally> zones;
};

/// What one turn did. Nobody may learn of it until `batch`, and every earlier one, is durable.
struct Turn {
  View view;
  std::optional<store::Batch> batch;
  Update update;  // the feed adds the bulletin and the events
};

}  // namespace ballworld::server::game
