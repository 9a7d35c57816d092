#include <algorithm>
#include <string>
#include <utility>

#include "server/net/session/viewer.hpp"

namespace ballworld::server::net {
namespace {

constexpr std::size_t kEventBytesPerWrite = 256 << 10;
constexpr std::size_t kTotalsBytesPerSecond = 8 << 10;
constexpr milliseconds kReplayRetryInterval{500};
constexpr std::size_t kCacheLineBytes = 64;

/// A busy room's totals would otherwise outweigh its snapshots.
Duration rest_after_totals(std::size_t bytes, const Pace& pace) {
  if (pace.rate() > 0) {
    return seconds(2);
  }
  return milliseconds(1000 * std::min(bytes, kTotalsBytesPerSecond) / kTotalsBytesPerSecond);
}

}  // namespace

void Viewer::prefetch() const {
  const auto* end = reinterpret_cast<const char*>(&snapshots_ + 1);
  for (const auto* line = reinterpret_cast<const char*>(this); line < end;
       line += kCacheLineBytes) {
    __builtin_prefetch(line);
  }
}

void Viewer::deliver(Time now) {
  Parcel& parcel = room_.board().parcels.front();
  SnapshotMessages none;
  compose(none, now, parcel);
  write(parcel, now);
}

void Viewer::compose(SnapshotMessages& messages, Time now, Parcel& parcel) {
  if (phase_ != Phase::live) {
    return;
  }
  Board& board = room_.board();
  const std::unique_ptr<Mail> own = std::move(mail_);
  const bool behind = pace_.behind(outbox_, now);

  // An ack follows the state that its command made, and precedes the landing of its ball.
  if (told_[scene_topic] != board.versions[scene_topic]) {
    snapshots_.enter_scene(*board.update->bulletin);
  }
  if (!behind && told_ != board.versions) {
    write_topic(scene_topic, parcel);
    write_topic(status_topic, parcel);
    write_topic(raffle_topic, parcel);
  }
  if (own) {
    parcel.add_parcel(own->replies);
    parcel.add_parcel(own->pages);
  }
  if (!behind && seq_ != board.events.seq()) {
    write_events(parcel, now);
  }
  if (own) {
    parcel.add_parcel(own->notices);
  }
  if (!behind && told_[totals_topic] != board.versions[totals_topic] && now >= next_totals_) {
    const std::size_t before = parcel.size();
    write_topic(totals_topic, parcel);
    next_totals_ = now + rest_after_totals(parcel.size() - before, pace_);
  }
  const std::size_t rate = pace_.rate();
  board.sent_snapshots += snapshots_.take(messages, behind, pace_, now, parcel);
  snapshots_.add_demand(behind, pace_, board.demands);
  if (pace_.rate() != rate) {
    room_.commons().metrics.note_slowdown();
  }
  if (parcel.empty() && now - last_write_ >= kHeartbeatAfter && outbox_.backlog_bytes() == 0) {
    parcel.add_text(R"({"type":"heartbeat"})");
  }
  pace_.stamp(parcel, now);
  if (!parcel.empty()) {
    last_write_ = now;
  }
  if (own) {  // what follows may end the session, so this write cannot wait
    write(parcel, now);
    own->kicked ? close(CloseCode::kicked, "removed by the host")
                : count_unread(own->replies.size() + own->notices.size());
  }
}

void Viewer::write_topic(Topic topic, Parcel& parcel) {
  const Board& board = room_.board();
  const SharedText& text = board.topics[topic];
  if (std::exchange(told_[topic], board.versions[topic]) == board.versions[topic] || !text) {
    return;
  }
  if (topic != scene_topic) {
    parcel.add_text(text);
    return;
  }
  const std::string_view head = R"({"type":"scene","scene":)";
  parcel.begin_frame(Opcode::text, head.size() + text->size() + 1);
  parcel.append(head);
  parcel.append(text);
  parcel.append("}");
}

std::optional<PlayerId> Viewer::event_owner() const {
  return events_ == protocol::EventFilter::mine ? std::optional(player_) : std::nullopt;
}

void Viewer::write_events(Parcel& parcel, Time now) {
  const EventLog& log = room_.board().events;
  if (events_ == protocol::EventFilter::none) {
    seq_ = log.seq();
  } else if (replaying_ || outbox_.backlog_bytes() > pace_.allowance_bytes()) {
    return;
  } else if (log.has_all_after(seq_)) {
    seq_ = log.read(seq_, event_owner(), parcel.size() + kEventBytesPerWrite, parcel);
    if (seq_ != log.seq()) {
      room_.schedule(shared_from_this());
    }
  } else if (now >= next_replay_) {
    replay_events();
  }
}

void Viewer::replay_events() {
  const std::uint64_t after = seq_;
  const std::uint64_t until = room_.board().events.seq();
  Query query{.kind = QueryKind::events, .token = token_, .address = address_};
  query.parameters = {{"after", std::to_string(after)}, {"until", std::to_string(until)}};
  if (const auto player = event_owner()) {
    query.parameters["player"] = std::to_string(*player);
  }
  replaying_ = true;
  room_.exchange().ask(std::move(query), [this, alive = weak_from_this(), after,
                                          until](protocol::Result<Answer> page) {
    if (alive.expired()) {
      return;
    }
    replaying_ = false;
    if (!page) {
      next_replay_ = Clock::now() + kReplayRetryInterval;
    } else if (seq_ == after) {
      seq_ = page->next.value_or(until);
      Parcel& pages = mail().pages;
      if (!page->body.ends_with("[]}")) {
        pages.add_text(page->body);
      }
    }
  });
}

Viewer::Mail& Viewer::mail() {
  if (!mail_) {
    mail_ = std::make_unique<Mail>();
    room_.schedule(shared_from_this());
  }
  return *mail_;
}

void Viewer::write(Parcel& parcel, Time now) {
  if (parcel.empty()) {
    return;
  }
  outbox_.send(parcel, now);
  parcel.clear();
  if (outbox_.backlog_bytes() > 0 && !std::exchange(awaiting_writable_, true)) {
    await_writable();
  }
}

void Viewer::send_raw(std::string_view bytes) {
  Parcel parcel;
  parcel.append(bytes);
  write(parcel, Clock::now());
  if (bytes.starts_with(frame_start(Opcode::close))) {
    begin_closing();
  } else {
    count_unread(bytes.size());
  }
}

void Viewer::count_unread(std::size_t bytes) {
  // Replies cannot be skipped or fetched again, so a client that never reads them must go.
  if (outbox_.backlog_bytes() > 0) {
    unread_reply_bytes_ += bytes + kBytesChargedPerMessage;
  }
  if (unread_reply_bytes_ > (host_ ? kMaxUnreadHostReplyBytes : kMaxUnreadReplyBytes)) {
    close(CloseCode::behind, "too many unread replies");
  }
}

void Viewer::on_writable() {
  outbox_.flush();
  awaiting_writable_ = outbox_.backlog_bytes() > 0;
  if (awaiting_writable_) {
    await_writable();
    return;
  }
  unread_reply_bytes_ = 0;
  if (phase_ == Phase::closing) {
    finish_writing();
  } else {
    deliver(Clock::now());
  }
}

void Viewer::do_chores(Time now) {
  if (phase_ == Phase::greeting) {
    try_welcome(now);
  }
  if (now < deadline_) {
    if (phase_ == Phase::live && pace_.speed_up(now) && snapshots_.binary()) {
      snapshots_.restart();
    }
    if (now - last_write_ >= kChoresInterval) {
      deliver(now);
    }
    return;
  }
  switch (phase_) {
    case Phase::hello:
      refuse({protocol::ErrorCode::timeout, "no hello came in time"});
      break;
    case Phase::greeting:
      refuse({protocol::ErrorCode::unavailable, "the world is not answering"});
      break;
    case Phase::live:
      close(CloseCode::behind, "no answer to a ping");
      break;
    case Phase::closing:
      drop();
      break;
  }
}

void Viewer::close(CloseCode code, std::string_view reason) {
  if (phase_ == Phase::closing) {
    return;
  }
  Parcel parcel;
  if (const auto own = std::move(mail_)) {
    parcel.add_parcel(own->replies);
    parcel.add_parcel(own->notices);
  }
  const auto number = static_cast<unsigned>(code);
  const std::string payload{static_cast<char>(number >> 8), static_cast<char>(number)};
  parcel.add_frame(Opcode::close, payload + std::string(reason));
  write(parcel, Clock::now());
  begin_closing();
}

void Viewer::begin_closing() {
  if (std::exchange(phase_, Phase::closing) == Phase::closing) {
    return;
  }
  outbox_.seal();
  deadline_ = Clock::now() + kCloseDeadline;
  resume_reading();
  if (outbox_.backlog_bytes() == 0) {
    finish_writing();
  }
}

void Viewer::drop() {
  phase_ = Phase::closing;
  outbox_.abandon();
  close_socket();
}

}  // namespace ballworld::server::net
