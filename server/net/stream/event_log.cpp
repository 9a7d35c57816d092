#include "server/net/stream/event_log.hpp"

#include <algorithm>
#include <string>
#include <utility>

namespace ballworld::server::net {
namespace {

constexpr std::size_t kMaxLoggedEvents = 20'000;
constexpr std::size_t kMaxLoggedBatches = 1'000;
constexpr std::string_view kEventsHead = R"({"type":"events","events":[)";
constexpr std::string_view kEventsTail = "]}";

template <typename Events>
std::string events_message(const Events& events) {
  std::string message(kEventsHead);
  std::string_view separator;
  for (const auto& event : events) {
    message.append(std::exchange(separator, ",")).append(event.json);
  }
  message += kEventsTail;
  return message;
}

}  // namespace

EventBatch::EventBatch(std::span<const Event> events)
    : message_(std::make_shared<const std::string>(events_message(events))) {
  std::size_t offset = kEventsHead.size();
  for (const Event& event : events) {
    entries_.push_back(
        {event.seq, event.player, std::string_view(*message_).substr(offset, event.json.size())});
    offset += event.json.size() + 1;
  }
  by_player_ = entries_;
  std::ranges::sort(by_player_, {},
                    [](const Entry& entry) { return std::pair(entry.player, entry.seq); });
}

void EventBatch::write(std::uint64_t after, std::optional<PlayerId> player, Parcel& parcel) const {
  if (!player && after < first()) {
    parcel.add_text(message_);
    return;
  }
  std::span<const Entry> chosen = entries_;
  if (player) {
    const auto own = std::ranges::equal_range(by_player_, *player, {}, &Entry::player);
    chosen = {own.begin(), own.end()};
  }
  chosen = {std::ranges::upper_bound(chosen, after, {}, &Entry::seq), chosen.end()};
  if (!chosen.empty()) {
    parcel.add_text(events_message(chosen));
  }
}

void EventLog::append(std::shared_ptr<const EventBatch> batch) {
  if (batch->last() <= seq_) {
    return;
  }
  reach(batch->first() - 1);
  seq_ = batch->last();
  events_ += batch->size();
  batches_.push_back(std::move(batch));
  while (events_ > kMaxLoggedEvents || batches_.size() > kMaxLoggedBatches) {
    floor_ = batches_.front()->last();
    events_ -= batches_.front()->size();
    batches_.pop_front();
  }
}

void EventLog::reach(std::uint64_t seq) {
  if (seq > seq_) {
    batches_.clear();
    events_ = 0;
    floor_ = seq_ = seq;
  }
}

std::uint64_t EventLog::read(std::uint64_t after, std::optional<PlayerId> player,
                             std::size_t max_bytes, Parcel& parcel) const {
  // Nearly every reader is within a batch or two of the end.
  auto batch = batches_.end();
  while (batch != batches_.begin() && (*(batch - 1))->last() > after) {
    --batch;
  }
  for (; batch != batches_.end() && parcel.size() < max_bytes; ++batch) {
    (*batch)->write(after, player, parcel);
    after = (*batch)->last();
  }
  return after;
}

}  // namespace ballworld::server::net
