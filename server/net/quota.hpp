#pragma once

#include <cstddef>
#include <memory>
#include <mutex>
#include <string>
#include <unordered_map>

namespace ballworld::server::net {

/// A limit on connections. One address may fill it, as a venue does. A tenth more places are then
/// kept for addresses that hold few, so that one client cannot lock all others out.
class Quota {
 public:
  /// Holds a place until it is destroyed.
  using Place = std::shared_ptr<const void>;

  explicit Quota(std::size_t limit) : limit_(limit) {}

  /// Returns null where there is no room. Any thread may call it.
  Place admit(const std::string& address);

 private:
  std::size_t limit_;
  std::mutex mutex_;
  std::size_t total_ = 0;
  std::unordered_map<std::string, std::size_t> held_;
};

}  // namespace ballworld::server::net
