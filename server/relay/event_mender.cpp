#include "server/relay/event_mender.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <ranges>

namespace ballworld::server::relay {
namespace {

constexpr std::size_t kMaxHeldEvents = 200'000;  // beyond these, they are fetched too

}  // namespace

void EventMender::mend(Update& update) {
  hold(update);
  if (page_.valid() && page_.wait_for(std::chrono::seconds(0)) == std::future_status::ready) {
    take_page(update);
  }
  if (delivered_ == held_after_) {
    update.events.append_range(std::views::as_rvalue(held_));
    held_.clear();
    delivered_ = held_after_ = heard_;
  } else if (!page_.valid()) {
    ask_for_page();
  }
  update.seq = delivered_;
}

void EventMender::hold(Update& update) {
  const std::uint64_t after = update.events.empty() ? update.seq : update.events.front().seq - 1;
  if (world_ != update.bulletin->world || after < heard_) {  // or one restored from a backup
    world_ = update.bulletin->world;
    delivered_ = held_after_ = after;
    held_.clear();
    page_ = {};
  } else if (after > heard_ || held_.size() > kMaxHeldEvents) {
    held_after_ = after;
    held_.clear();
  }
  held_.append_range(std::views::as_rvalue(update.events));
  update.events.clear();
  heard_ = update.seq;
}

void EventMender::take_page(Update& update) {
  const protocol::Result<Answer> page = page_.get();
  if (!page) return;
  const auto message = nlohmann::ordered_json::parse(page->body, nullptr, false);
  if (!message.contains("events")) return;
  for (const auto& event : message["events"]) {
    update.events.push_back(
        {event.value("seq", std::uint64_t{}), event.value("player", PlayerId{}), event.dump()});
  }
  delivered_ = page->next.value_or(page_until_);
}

void EventMender::ask_for_page() {
  auto promise = std::make_shared<std::promise<protocol::Result<Answer>>>();
  page_ = promise->get_future();
  page_until_ = held_after_;
  queries_.ask({.kind = QueryKind::events,
                .parameters = {{"after", std::to_string(delivered_)},
                               {"until", std::to_string(page_until_)}}},
               [promise](protocol::Result<Answer> page) { promise->set_value(std::move(page)); });
}

}  // namespace ballworld::server::relay
