#pragma once

#include <cstddef>
#include <functional>

namespace ballworld::sim {

/// Threads lent to the simulation, which has none of its own. Results never depend on them.
class Workers {
 public:
  virtual ~Workers() = default;

  [[nodiscard]] virtual std::size_t thread_count() const = 0;

  /// Calls `job` once for each index below `count`, in any order, and returns when all are done.
  virtual void run(std::size_t count, const std::function<void(std::size_t)>& job) = 0;
};

}  // namespace ballworld::sim
