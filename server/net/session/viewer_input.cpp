#include <nlohmann/json.hpp>

#include <string>
#include <utility>
#include <variant>

#include "protocol/text.hpp"
#include "server/net/session/viewer.hpp"

namespace ballworld::server::net {
namespace {

using protocol::ErrorCode;

/// A client may come from another thread or edge that is a moment ahead of this one.
constexpr milliseconds kPatienceWithSince{400};

void write_welcome(const Greeting& greeting, const Update& update, std::size_t message_bytes,
                   Parcel& parcel) {
  const Bulletin& bulletin = *update.bulletin;
  auto limits = nlohmann::json::parse(*bulletin.limits);
  limits["message_bytes"] = message_bytes;
  limits["name_length"] = protocol::kMaxNameLength;
  limits["heartbeat_ms"] = kPromisedHeartbeat.count();

  std::string head =
      nlohmann::ordered_json{
          {"type", "welcome"},
          {"protocol", protocol::kProtocolVersion},
          {"token", greeting.token},
          {"world", bulletin.world},
          {"seq", update.seq},
          {"round", bulletin.round},
          {"paused", bulletin.paused},
          {"tick", update.tick},
          {"tick_rate", sim::kTicksPerSecond},
          {"snapshot_rate", bulletin.snapshot_rate},
      }
          .dump();
  head.pop_back();
  head += R"(,"player":)" + greeting.player + R"(,"limits":)" + limits.dump() + R"(,"scene":)";
  parcel.begin_frame(Opcode::text, head.size() + bulletin.scene->size() + 1);
  parcel.append(head);
  parcel.append(bulletin.scene);
  parcel.append("}");
}

CloseCode close_code_for(ErrorCode code) {
  switch (code) {
    case ErrorCode::kicked:
      return CloseCode::kicked;
    case ErrorCode::rate_limited:
    case ErrorCode::server_full:
    case ErrorCode::timeout:
    case ErrorCode::unavailable:
      return CloseCode::try_again;
    default:
      return CloseCode::refused;
  }
}

}  // namespace

Viewer::Viewer(Room& room, int descriptor, std::string address)
    : room_(room),
      last_write_(Clock::now()),
      deadline_(last_write_ + kHelloDeadline),
      outbox_(descriptor, room.board().traffic),
      pace_(last_write_),
      address_(std::move(address)) {
  room_.add(*this);
}

Viewer::~Viewer() {
  room_.remove(*this);
  if (seat_ != 0) {
    room_.remove_player(player_, *this);
    room_.commons().attendance.leave(seat_);
  }
}

void Viewer::open() {
  place_ = room_.commons().viewers.admit(address_);
  if (room_.closed()) {
    close(CloseCode::going_away, "the server is stopping");
  } else if (!place_) {
    refuse({ErrorCode::server_full, "the server has all the viewers that it can take"});
  }
}

std::size_t Viewer::max_message_bytes() const {
  return host_ ? protocol::kMaxHostMessageBytes : protocol::kMaxGuestMessageBytes;
}

void Viewer::on_message(std::string text, bool is_text) {
  if (phase_ == Phase::closing) {
    return;
  }
  if (!is_text) {
    refuse({ErrorCode::bad_request, "a message must be JSON in a text frame"});
    return;
  }
  protocol::ClientMessage message = protocol::parse_client_message(text);
  if (!message.action) {
    refuse(message.action.error(), message.id);
    return;
  }
  auto* hello = std::get_if<protocol::Hello>(&*message.action);
  if ((hello != nullptr) != (phase_ == Phase::hello)) {
    refuse({ErrorCode::bad_request, "hello must come first, and only once"}, message.id);
  } else if (hello != nullptr) {
    on_hello(std::move(*hello), std::move(text));
  } else {
    deadline_ = Clock::now() + kSilenceDeadline;
    on_command(std::move(message), std::move(text));
  }
}

void Viewer::on_oversized_message() {
  refuse({ErrorCode::too_large,
          "a message may have at most " + std::to_string(max_message_bytes()) + " bytes"});
}

void Viewer::on_pong(std::string_view payload) {
  if (phase_ == Phase::live) {
    const Time now = Clock::now();
    deadline_ = now + kSilenceDeadline;
    pace_.on_pong(payload, now);
  }
}

void Viewer::on_hello(protocol::Hello hello, std::string text) {
  phase_ = Phase::greeting;
  deadline_ = Clock::now() + kHelloDeadline;
  arrival_ = std::make_unique<Arrival>(Arrival{.hello = std::move(hello)});
  room_.exchange().ask({.kind = QueryKind::hello, .address = address_, .body = std::move(text)},
                       [this, alive = weak_from_this()](protocol::Result<Answer> answer) {
                         if (alive.expired() || phase_ != Phase::greeting) {
                           return;
                         }
                         if (!answer) {
                           refuse(answer.error());
                           return;
                         }
                         const Time now = Clock::now();
                         arrival_->greeting = std::move(answer->greeting);
                         arrival_->patience_ends = now + kPatienceWithSince;
                         try_welcome(now);
                       });
}

void Viewer::try_welcome(Time now) {
  const Board& board = room_.board();
  if (!arrival_->greeting || !board.update) {
    return;
  }
  const protocol::Hello& hello = arrival_->hello;
  const Greeting& greeting = *arrival_->greeting;
  const bool other_world = hello.world && *hello.world != board.update->bulletin->world;
  const bool from_future = hello.since > board.events.seq();
  if (from_future && !other_world && now < arrival_->patience_ends) {
    return;
  }
  const bool resync = hello.since && (other_world || from_future);

  phase_ = Phase::live;
  deadline_ = now + kSilenceDeadline;
  role_ = greeting.role;
  host_ = role_ == "host";
  player_ = greeting.card.id;
  token_ = greeting.token;
  host_token_ = hello.host_token.value_or("");
  seq_ = hello.since && !resync ? *hello.since : board.events.seq();
  told_[scene_topic] = board.versions[scene_topic];
  seat_ = room_.commons().attendance.join(greeting.card, hello.listed);
  room_.add_player(player_, *this);
  subscribe(hello.subscription);

  Parcel welcome;
  write_welcome(greeting, *board.update, max_message_bytes(), welcome);
  write(welcome, now);
  if (resync) {
    refuse({ErrorCode::resync, other_world ? "since belongs to another world"
                                           : "since is later than the latest event"});
  }
  deliver(now);
  arrival_.reset();
  resume_reading();
}

void Viewer::subscribe(const protocol::Subscribe& changes) {
  events_ = changes.events.value_or(events_);
  snapshots_.subscribe(changes, *room_.board().update->bulletin);
}

void Viewer::on_command(protocol::ClientMessage message, std::string text) {
  if (const auto* changes = std::get_if<protocol::Subscribe>(&*message.action)) {
    deliver(Clock::now());  // events so far go by the filter so far
    subscribe(*changes);
    nlohmann::ordered_json ack{{"type", "ack"}};
    if (message.id) {
      ack["id"] = *message.id;
    }
    mail().replies.add_text(ack.dump());
    return;
  }
  room_.exchange().submit({{}, token_, host_token_, address_, std::move(message), std::move(text)},
                          [this, alive = weak_from_this()](const Reply& reply) {
                            if (alive.expired()) {
                              return;
                            }
                            if (reply.refusal) {
                              note_refusal(*reply.refusal);
                            }
                            mail().replies.add_text(reply.text);
                          });
}

void Viewer::notify(const Notice& notice) {
  auto message = nlohmann::ordered_json::parse(notice.text);
  if (const auto player = message.find("player"); player != message.end()) {
    (*player)["role"] = role_;
    const auto color = protocol::parse_color(player->value("color", ""));
    room_.commons().attendance.update(seat_,
                                      {player_, player->value("name", ""), color.value_or(0)});
  }
  mail().notices.add_text(message.dump());
  mail_->kicked = mail_->kicked || notice.kicked;
}

void Viewer::note_refusal(ErrorCode code) {
  room_.commons().metrics.note_refusal(code);
  if (!host_ && (code == ErrorCode::rate_limited || code == ErrorCode::server_full ||
                 code == ErrorCode::bad_request || code == ErrorCode::unauthorized)) {
    rebuffed_until_ = room_.rebuff(Clock::now());
  }
}

void Viewer::refuse(const protocol::Error& error, const std::optional<std::string>& id) {
  if (phase_ == Phase::closing) {
    return;
  }
  note_refusal(error.code);
  mail().replies.add_text(protocol::error_message(error, id));
  if (phase_ != Phase::live) {
    close(close_code_for(error.code), protocol::name_of(error.code));
  }
}

}  // namespace ballworld::server::net
