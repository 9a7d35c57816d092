#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <cstdint>
#include <deque>

#include "server/game/limits.hpp"
#include "server/store/rows.hpp"

namespace ballworld::server::game {

/// The memory of accepted commands. It ages by the game's clock, which stands still while the
/// server is down, so no outage makes it forget.
class Receipts {
 public:
  Receipts(std::deque<store::ReceiptRow> saved, std::uint64_t first)
      : rows_(std::move(saved)), first_(first) {
    numbers_.reserve(rows_.size());
    for (std::size_t index = 0; index < rows_.size(); ++index) {
      numbers_[rows_[index].key] = first_ + index;
    }
  }

  [[nodiscard]] const store::ReceiptRow* find(std::uint64_t key) const {
    const auto found = numbers_.find(key);
    return found == numbers_.end() ? nullptr : &rows_[found->second - first_];
  }

  /// Numbers the receipt and keeps it.
  const store::ReceiptRow& add(store::ReceiptRow row) {
    row.number = first_ + rows_.size();
    numbers_[row.key] = row.number;
    return rows_.emplace_back(std::move(row));
  }

  /// Returns the number of the oldest that is left.
  std::uint64_t forget_old(std::uint64_t clock) {
    while (rows_.size() > kAlwaysKept &&
           rows_.front().clock + kIdWindowSeconds * kTurnsPerSecond < clock) {
      numbers_.erase(rows_.front().key);
      rows_.pop_front();
      ++first_;
    }
    return first_;
  }

 private:
  /// A quiet world remembers far longer than it promises, for a phone that has slept.
  static constexpr std::size_t kAlwaysKept = 20'000;

  std::deque<store::ReceiptRow> rows_;
  std::uint64_t first_;
  boost::unordered_flat_map<std::uint64_t, std::uint64_t> numbers_;
};

}  // namespace ballworld::server::game
