#include "sim/physics/pair_list.hpp"

namespace ballworld::sim::physics {

void PairList::drop_repeats(Index from) {
  sorted_.clear();
  for (Index pair = from; pair < count; ++pair) {
    sorted_.push_back(std::uint64_t{a[pair]} << 32U | b[pair]);
  }
  std::ranges::sort(sorted_);
  sorted_.erase(std::ranges::unique(sorted_).begin(), sorted_.end());
  count = from;
  for (const std::uint64_t pair : sorted_) {
    add(static_cast<Index>(pair >> 32U), static_cast<Index>(pair));
  }
}

}  // namespace ballworld::sim::physics
