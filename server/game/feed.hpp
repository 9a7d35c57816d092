#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "server/game/presences.hpp"
#include "server/game/turn.hpp"
#include "server/store/reader.hpp"

namespace ballworld::server::game {

/// Turns durable turns into the updates that gateways get.
class Feed : public FeedPort {
 public:
  Feed(const std::filesystem::path& database, const Presences& presences, std::string world,
       unsigned snapshot_rate);

  void listen(std::function<void(const UpdatePtr&)> listener) override;

  /// Called from the thread that commits. `latest` says that the store holds no later turn.
  void release(Turn turn, bool latest);
  /// Repeats the last durable state, with the reason that nothing follows it.
  void hold(const std::string& reason, std::vector<Reply> replies, TickStats stats);

  /// The last durable state, for any thread. Null until the first release.
  [[nodiscard]] std::shared_ptr<const View> view() const;

 private:
  void refresh_totals(const View& view);
  std::vector<PlayerCard> owners(const View& view);
  void send(Update update, const View& view, const std::optional<std::string>& hold);

  store::Reader reader_;
  const Presences& presences_;
  std::vector<std::function<void(const UpdatePtr&)>> listeners_;

  mutable std::mutex view_mutex_;
  std::shared_ptr<const View> view_;

  std::mutex sending_;  // guards the rest
  std::shared_ptr<const Bulletin> bulletin_;
  std::vector<std::shared_ptr<const sim::Roster>> rosters_;
  std::vector<PlayerId> kicked_;  // lately, so that displays can take their names down
  SharedText totals_;
  std::uint64_t totals_due_ = 0;  // by the game's clock
};

}  // namespace ballworld::server::game
