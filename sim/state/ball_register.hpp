#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <queue>
#include <span>
#include <vector>

#include "ballworld/sim/frame.hpp"
#include "sim/physics/balls.hpp"
#include "sim/state/checkpoint_bytes.hpp"

namespace ballworld::sim {

struct BallRecord {
  BallId id = 0;
  OwnerId owner = 0;
  float radius = 0;
  Color color = 0;
};

/// Who is in a zone. It keeps the roster in id order, and ties each row to the small handle by
/// which the physics knows that ball. Leaving costs O(1): the gaps are closed later, in one pass.
class BallRegister {
 public:
  /// Ids must rise. Gives the lowest free handle, so the choice depends only on who is here.
  physics::Handle enrol(const BallRecord& ball);
  void strike(physics::Handle handle);

  [[nodiscard]] std::size_t size() const { return rows_.id.size() - gaps_.size(); }
  [[nodiscard]] std::size_t count_below(BallId id) const;
  [[nodiscard]] BallRecord record(physics::Handle handle) const;
  [[nodiscard]] std::optional<physics::Handle> find(BallId id) const;

  /// The same object until a ball comes or goes.
  std::shared_ptr<const Roster> roster();
  /// Each handle's row in the last `roster`.
  [[nodiscard]] std::span<const std::uint32_t> rows() const { return row_of_; }

  void save(BlockWriter& out);
  /// Takes an empty register.
  void load(BlockReader& in);
  /// Throws unless these are exactly the handles in use.
  void require_handles(std::span<const physics::Handle> handles) const;

 private:
  void close_gaps();

  Roster rows_;
  std::vector<physics::Handle> handle_of_;  // by row
  std::vector<std::uint32_t> row_of_;       // by handle
  std::vector<std::uint32_t> gaps_;         // the rows of balls that have gone
  std::priority_queue<physics::Handle, std::vector<physics::Handle>, std::greater<>> free_;
  std::shared_ptr<const Roster> shared_;
};

}  // namespace ballworld::sim
