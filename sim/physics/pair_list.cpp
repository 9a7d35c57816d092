#include "sim/physics/pair_list.hpp"

#include <bit>
#include <utility>

#include "sim/physics/geometry.hpp"

namespace ballworld::sim::physics {

void PairList::drop_repeats(Index from) {
  if (count - from < 2) {
    return;
  }
  constexpr std::uint64_t kEmpty = ~std::uint64_t{0};
  seen_.assign(std::bit_ceil(4 * (count - from)), kEmpty);
  const std::size_t last = seen_.size() - 1;
  const int shift = std::countl_zero(last);
  keep(
      [&](Index first, Index second) {
        const std::uint64_t pair = std::uint64_t{first} << 32U | second;
        std::size_t slot = pair * kGoldenWord >> shift;
        while (std::min(seen_[slot] ^ pair, seen_[slot] ^ kEmpty) != 0) {
          slot = (slot + 1) & last;
        }
        return std::exchange(seen_[slot], pair) == kEmpty;
      },
      from);
}

}  // namespace ballworld::sim::physics
