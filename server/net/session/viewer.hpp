#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "server/net/session/outbox.hpp"
#include "server/net/session/pace.hpp"
#include "server/net/session/room.hpp"
#include "server/net/session/snapshot_cursor.hpp"

namespace ballworld::server::net {

enum class CloseCode : std::uint16_t {
  going_away = 1001,
  try_again = 1013,
  refused = 4000,
  kicked = 4001,
  behind = 4002,
};

/// One WebSocket client, apart from its transport. viewer_input.cpp has what it says, and
/// viewer_output.cpp what it is told.
class Viewer : public std::enable_shared_from_this<Viewer> {
 public:
  Viewer(const Viewer&) = delete;
  Viewer& operator=(const Viewer&) = delete;
  virtual ~Viewer();

  /// Fills `parcel` with all that is due, for the caller to `write` next.
  void compose(SnapshotMessages& messages, Time now, Parcel& parcel);
  /// Sends `parcel`, and empties it.
  void write(Parcel& parcel, Time now);
  /// Sends all that is due between snapshots.
  void deliver(Time now);
  void notify(const Notice& notice);
  void do_chores(Time now);
  /// Sends what is queued and a close frame, and waits a little for the client's.
  void close(CloseCode code, std::string_view reason);
  /// Closes the socket at once.
  void drop();

  [[nodiscard]] const Outbox& outbox() const { return outbox_; }
  /// Asks the processor for what `compose` reads.
  void prefetch() const;

  std::size_t room_index = 0;

 protected:
  Viewer(Room& room, int descriptor, std::string address);

  /// Call once the handshake is done.
  void open();
  void on_message(std::string text, bool is_text);
  void on_oversized_message();
  void on_pong(std::string_view payload);
  void on_writable();
  /// Sends nothing more but the backlog.
  void begin_closing();
  /// Sends bytes of the transport's own: the handshake, a pong or a close frame.
  void send_raw(std::string_view bytes);

  [[nodiscard]] bool awaiting_welcome() const { return phase_ == Phase::greeting; }
  [[nodiscard]] bool is_host() const { return host_; }
  [[nodiscard]] std::size_t max_message_bytes() const;
  [[nodiscard]] Time rebuffed_until() const {
    return phase_ == Phase::live ? rebuffed_until_ : Time();
  }

  /// Calls `on_writable` once the socket can take more.
  virtual void await_writable() = 0;
  /// Reading stops while `awaiting_welcome`.
  virtual void resume_reading() = 0;
  virtual void finish_writing() = 0;
  virtual void close_socket() = 0;

 private:
  enum class Phase : std::uint8_t { hello, greeting, live, closing };

  /// What is for this client alone, until the next write.
  struct Mail {
    Parcel replies;
    Parcel pages;  // of events from the store
    Parcel notices;
    bool kicked = false;
  };

  /// A hello, between its greeting and the world's being ready for it.
  struct Arrival {
    protocol::Hello hello;
    std::optional<Greeting> greeting;
    Time patience_ends;
  };

  void on_hello(protocol::Hello hello, std::string text);
  void try_welcome(Time now);
  void on_command(protocol::ClientMessage message, std::string text);
  void subscribe(const protocol::Subscribe& changes);
  /// Sends an `error`. Before the welcome that also ends the session.
  void refuse(const protocol::Error& error, const std::optional<std::string>& id = {});
  void note_refusal(protocol::ErrorCode code);

  Mail& mail();
  void write_topic(Topic topic, Parcel& parcel);
  void write_events(Parcel& parcel, Time now);
  void replay_events();
  void count_unread(std::size_t bytes);
  [[nodiscard]] std::optional<PlayerId> event_owner() const;

  // `compose` reads the members from here to `snapshots_`.
  Room& room_;
  Phase phase_ = Phase::hello;
  protocol::EventFilter events_ = protocol::EventFilter::all;
  bool replaying_ = false;
  bool awaiting_writable_ = false;
  bool host_ = false;
  TopicVersions told_{};
  std::uint64_t seq_ = 0;  // of the last event sent or passed over
  PlayerId player_ = 0;
  std::unique_ptr<Mail> mail_;
  Time last_write_;
  Time next_totals_;
  Time deadline_;  // for the hello, a sign of life, or the close
  Outbox outbox_;
  Pace pace_;
  SnapshotCursor snapshots_;

  std::size_t unread_reply_bytes_ = 0;
  Time next_replay_;
  Time rebuffed_until_;
  std::uint64_t seat_ = 0;
  Quota::Place place_;
  std::unique_ptr<Arrival> arrival_;
  std::string address_;
  std::string role_;
  std::string token_;
  std::string host_token_;
};

}  // namespace ballworld::server::net
