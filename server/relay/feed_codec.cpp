#include "server/relay/feed_codec.hpp"

#include <algorithm>
#include <array>
#include <ranges>
#include <utility>

namespace ballworld::server::relay {
namespace {

constexpr std::size_t kRememberedNotices = 2'000;
constexpr std::array kBulletinTexts = {&Bulletin::limits, &Bulletin::scene, &Bulletin::status,
                                       &Bulletin::totals, &Bulletin::raffle};

Bulletin changes_between(const Bulletin& before, Bulletin after) {
  for (const auto text : kBulletinTexts) {
    if (after.*text == before.*text) after.*text = nullptr;
  }
  return after;
}

}  // namespace

FeedMessage FeedWriter::write(Update update, bool want_full) {
  const bool standing_still = std::exchange(tick_, update.tick) == update.tick;
  if (!bulletin_ || bulletin_->scene != update.bulletin->scene) {
    ++scene_number_;
    encoders_.clear();
  }
  FeedMessage message{
      .authority = authority_,
      .number = ++number_,
      .full = !bulletin_ || (want_full && (standing_still || !update.zones.empty())),
      .scene_number = scene_number_,
      .tick = update.tick,
      .seq = update.seq,
      .must_show = update.must_show,
      .stats = update.stats,
      .replies = std::move(update.replies),
      .events = std::move(update.events),
      .notices = std::move(update.notices)};
  if (message.full) {
    message.bulletin = *update.bulletin;
  } else if (bulletin_ != update.bulletin) {
    message.bulletin = changes_between(*bulletin_, *update.bulletin);
  }
  bulletin_ = update.bulletin;
  write_snapshot(update, message);
  remember_notices(message);
  return message;
}

void FeedWriter::write_snapshot(const Update& update, FeedMessage& message) {
  message.new_snapshot = !update.zones.empty();
  if (!message.new_snapshot && !message.full) return;
  while (encoders_.size() < update.zones.size()) encoders_.emplace_back(encoders_.size());
  if (message.new_snapshot) frames_ = update.zones;

  message.snapshot = protocol::snapshot_header(update.tick);
  for (std::size_t zone = 0; zone < frames_.size(); ++zone) {
    std::string block = message.new_snapshot ? encoders_[zone].advance(frames_[zone]) : "";
    message.snapshot += message.full ? encoders_[zone].keyframe() : block;
    message.snapshot += protocol::velocity_block(zone, *frames_[zone]);
  }
}

void FeedWriter::remember_notices(FeedMessage& message) {
  if (message.full) message.past_notices.assign(past_notices_.begin(), past_notices_.end());
  for (const Notice& notice : message.notices) past_notices_.push_back({message.number, notice});
  while (past_notices_.size() > kRememberedNotices) past_notices_.pop_front();
}

std::optional<Update> FeedReader::read(FeedMessage message) {
  const bool in_step = follows(message);
  if (!in_step && !(message.full && message.bulletin)) return {};

  Update update{.tick = message.tick,
                .seq = message.seq,
                .replies = std::move(message.replies),
                .events = std::move(message.events),
                .must_show = message.must_show || !in_step,
                .stats = message.stats};
  if (!message.snapshot.empty()) {
    const auto snapshot = decoder_.decode(message.snapshot);
    if (!snapshot) return {};
    if (message.new_snapshot || !in_step) {
      for (const protocol::DecodedZone& zone : snapshot->zones) update.zones.push_back(zone.frame);
    }
  }
  const std::uint64_t last_heard = message.authority == authority_ ? number_ : 0;
  for (PastNotice& past : message.past_notices) {
    if (bulletin_ && past.message > last_heard) update.notices.push_back(std::move(past.notice));
  }
  update.notices.append_range(std::views::as_rvalue(message.notices));
  if (message.bulletin) read_bulletin(message);
  update.bulletin = bulletin_;

  authority_ = message.authority;
  number_ = message.number;
  scene_number_ = message.scene_number;
  return update;
}

// A gateway sends a text to all its viewers when its pointer changes, so equal ones keep theirs.
void FeedReader::read_bulletin(FeedMessage& message) {
  Bulletin& next = *message.bulletin;
  if (bulletin_) {
    const bool new_scene = message.authority != authority_ || message.scene_number != scene_number_;
    for (const auto text : kBulletinTexts) {
      const SharedText& before = (*bulletin_).*text;
      if (text == &Bulletin::scene && new_scene) continue;
      if (!(next.*text) || (before && *before == *(next.*text))) next.*text = before;
    }
  }
  bulletin_ = std::make_shared<const Bulletin>(std::move(next));
}

}  // namespace ballworld::server::relay
