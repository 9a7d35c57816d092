#include "sim/state/ball_register.hpp"

#include <algorithm>
#include <limits>
#include <utility>

namespace ballworld::sim {
namespace {

constexpr std::uint32_t kVacant = std::numeric_limits<std::uint32_t>::max();

template <typename Value>
void close_column(std::vector<Value>& column, const std::vector<std::uint32_t>& gaps) {
  auto end = column.begin() + gaps.front();
  for (std::size_t i = 0; i < gaps.size(); ++i) {
    const auto next = i + 1 < gaps.size() ? column.begin() + gaps[i + 1] : column.end();
    end = std::copy(column.begin() + gaps[i] + 1, next, end);
  }
  column.erase(end, column.end());
}

}  // namespace

physics::Handle BallRegister::enrol(const BallRecord& ball) {
  if (free_.empty()) {
    free_.push(static_cast<physics::Handle>(row_of_.size()));
    row_of_.emplace_back();
  }
  const physics::Handle handle = free_.top();
  free_.pop();
  row_of_[handle] = static_cast<std::uint32_t>(handle_of_.size());
  handle_of_.push_back(handle);
  rows_.id.push_back(ball.id);
  rows_.radius.push_back(ball.radius);
  rows_.color.push_back(ball.color);
  rows_.owner.push_back(ball.owner);
  shared_.reset();
  return handle;
}

void BallRegister::strike(physics::Handle handle) {
  gaps_.push_back(row_of_[handle]);
  handle_of_[row_of_[handle]] = kVacant;
  row_of_[handle] = kVacant;
  free_.push(handle);
  shared_.reset();
  if (gaps_.size() > size()) {  // keeps a zone that nobody captures from growing
    close_gaps();
  }
}

void BallRegister::close_gaps() {
  if (gaps_.empty()) {
    return;
  }
  std::ranges::sort(gaps_);
  close_column(rows_.id, gaps_);
  close_column(rows_.radius, gaps_);
  close_column(rows_.color, gaps_);
  close_column(rows_.owner, gaps_);
  close_column(handle_of_, gaps_);
  for (std::uint32_t row = gaps_.front(); row < handle_of_.size(); ++row) {
    row_of_[handle_of_[row]] = row;
  }
  gaps_.clear();
}

std::size_t BallRegister::count_below(BallId id) const {
  const auto rows = std::ranges::lower_bound(rows_.id, id) - rows_.id.begin();
  return static_cast<std::size_t>(
      rows - std::count(handle_of_.begin(), handle_of_.begin() + rows, kVacant));
}

BallRecord BallRegister::record(physics::Handle handle) const {
  const std::uint32_t row = row_of_[handle];
  return {rows_.id[row], rows_.owner[row], rows_.radius[row], rows_.color[row]};
}

std::optional<physics::Handle> BallRegister::find(BallId id) const {
  const auto found = std::ranges::lower_bound(rows_.id, id);
  if (found == rows_.id.end() || *found != id) {
    return std::nullopt;
  }
  const physics::Handle handle = handle_of_[static_cast<std::size_t>(found - rows_.id.begin())];
  return handle == kVacant ? std::nullopt : std::optional(handle);
}

std::shared_ptr<const Roster> BallRegister::roster() {
  if (!shared_) {
    close_gaps();
    shared_ = std::make_shared<const Roster>(rows_);
  }
  return shared_;
}

void BallRegister::save(BlockWriter& out) {
  close_gaps();
  out.put_list(rows_.id);
  out.put_list(rows_.radius);
  out.put_list(rows_.color);
  out.put_list(rows_.owner);
  out.put_list(handle_of_);
}

void BallRegister::load(BlockReader& in) {
  rows_.id = in.take_list<BallId>();
  rows_.radius = in.take_list<float>(size());
  rows_.color = in.take_list<Color>(size());
  rows_.owner = in.take_list<OwnerId>(size());
  handle_of_ = in.take_list<physics::Handle>(size());
  require_intact(std::ranges::adjacent_find(rows_.id, std::greater_equal<>()) == rows_.id.end(),
                 "its ball ids do not rise");
  for (std::uint32_t row = 0; row < size(); ++row) {
    const physics::Handle handle = handle_of_[row];
    require_intact(
        handle < kMaxBalls && rows_.radius[row] >= kMinRadius && rows_.radius[row] <= kMaxRadius,
        "a ball is out of range");
    row_of_.resize(std::max<std::size_t>(row_of_.size(), handle + 1), kVacant);
    row_of_[handle] = row;
  }
  for (physics::Handle handle = 0; handle < row_of_.size(); ++handle) {
    if (row_of_[handle] == kVacant) {
      free_.push(handle);
    }
  }
}

void BallRegister::require_handles(std::span<const physics::Handle> handles) const {
  std::vector<std::uint32_t> unseen = row_of_;
  const bool each_once = std::ranges::all_of(handles, [&](physics::Handle handle) {
    return handle < unseen.size() && std::exchange(unseen[handle], kVacant) != kVacant;
  });
  require_intact(each_once && handles.size() == size(), "its balls do not match its roster");
}

}  // namespace ballworld::sim
