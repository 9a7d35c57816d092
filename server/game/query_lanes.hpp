#pragma once

#include <array>
#include <memory>

#include "server/game/authority.hpp"

namespace ballworld::server::game {

/// Answers queries on threads of their own, so that a hello never waits for a replay, a replay for
/// an export, or an export for a measurement of odds.
class QueryLanes : public QueryPort {
 public:
  explicit QueryLanes(Authority& authority);
  ~QueryLanes() override;

  void ask(Query query, std::function<void(protocol::Result<Answer>)> done) override;
  /// Refuses what is waiting and all that follows. Once it returns, the lanes call nothing more.
  void stop();

 private:
  class Lane;
  std::array<std::unique_ptr<Lane>, 4> lanes_;
};

}  // namespace ballworld::server::game
