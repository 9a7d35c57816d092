#include "sim/board/mouth_map.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace ballworld::sim {
namespace {

constexpr long kCellsInWord = 64;
constexpr std::uint64_t kAllCells = ~std::uint64_t{0};

Mouth with_jitter(const PlinkoPlan& plan) {
  const Mouth mouth = plan.mouth();
  return {mouth.left - plan.jitter(), mouth.right + plan.jitter(), mouth.y};
}

}  // namespace

// The cells lie evenly about the centre, so that neither side is favoured.
MouthMap::MouthMap(const PlinkoPlan& plan, float radius, physics::BallView balls)
    : mouth_(with_jitter(plan)),
      radius_(radius),
      cell_(radius / 4),
      cells_(static_cast<long>(std::ceil((mouth_.right - mouth_.left) / cell_))),
      origin_((mouth_.left + mouth_.right - (static_cast<float>(cells_) * cell_)) / 2),
      free_cells_(cells_),
      free_(static_cast<std::size_t>(cells_ / kCellsInWord), kAllCells) {
  free_.push_back(~(kAllCells << (cells_ % kCellsInWord)));
  for (std::size_t i = 0; i < balls.size(); ++i) {
    if (balls.y[i] - balls.radius[i] < mouth_.y + radius_) {
      block(balls.x[i], balls.y[i], balls.radius[i]);
    }
  }
}

long MouthMap::cell_at(float x) const {
  return std::clamp(static_cast<long>(cell_position(x)), 0L, cells_ - 1);
}

void MouthMap::block(float x, float y, float radius) {
  const float apart = radius + radius_;
  const float reach =
      std::sqrt(std::max((apart * apart) - ((y - mouth_.y) * (y - mouth_.y)), 0.0F));
  if (x + reach < mouth_.left || x - reach > mouth_.right) {
    return;
  }
  const long last = cell_at(x + reach);
  for (long cell = cell_at(x - reach); cell <= last; ++cell) {
    std::uint64_t& word = free_[cell / kCellsInWord];
    const std::uint64_t bit = std::uint64_t{1} << (cell % kCellsInWord);
    free_cells_ -= (word & bit) != 0 ? 1 : 0;
    word &= ~bit;
  }
}

std::optional<long> MouthMap::free_from(long cell) const {
  std::uint64_t mask = kAllCells << (cell % kCellsInWord);
  for (long word = cell / kCellsInWord; word < std::ssize(free_); ++word, mask = kAllCells) {
    if ((free_[word] & mask) != 0) {
      return (word * kCellsInWord) + std::countr_zero(free_[word] & mask);
    }
  }
  return std::nullopt;
}

std::optional<long> MouthMap::free_up_to(long cell) const {
  std::uint64_t mask = kAllCells >> (kCellsInWord - 1 - (cell % kCellsInWord));
  for (long word = cell / kCellsInWord; word >= 0; --word, mask = kAllCells) {
    if ((free_[word] & mask) != 0) {
      return (word * kCellsInWord) + kCellsInWord - 1 - std::countl_zero(free_[word] & mask);
    }
  }
  return std::nullopt;
}

// Moving by whole cells keeps the jitter in the new place.
float MouthMap::nearest_free(float x) const {
  const long cell = cell_at(x);
  const std::optional<long> left = free_up_to(cell);
  const std::optional<long> right = free_from(cell);
  const bool go_left =
      !right || (left && 2 * cell_position(x) < static_cast<float>(*left + *right + 1));
  const long shift = (go_left ? *left : *right) - cell;
  return std::clamp(x + (static_cast<float>(shift) * cell_), mouth_.left, mouth_.right);
}

}  // namespace ballworld::sim
