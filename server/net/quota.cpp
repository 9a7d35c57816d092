#include "server/net/quota.hpp"

namespace ballworld::server::net {
namespace {

constexpr std::size_t kFewPlaces = 8;

}  // namespace

Quota::Place Quota::admit(const std::string& address) {
  const std::lock_guard lock(mutex_);
  const auto known = held_.find(address);
  const bool holds_few = known == held_.end() || known->second < kFewPlaces;
  if (total_ >= limit_ + (holds_few ? limit_ / 10 : 0)) {
    return nullptr;
  }
  ++total_;
  ++held_[address];
  return {this, [this, address](const void*) {
            const std::lock_guard leaving(mutex_);
            --total_;
            if (--held_[address] == 0) {
              held_.erase(address);
            }
          }};
}

}  // namespace ballworld::server::net
