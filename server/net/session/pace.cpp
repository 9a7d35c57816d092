#include "server/net/session/pace.hpp"

#include <algorithm>

#include "server/net/stream/edition.hpp"

namespace ballworld::server::net {
namespace {

constexpr milliseconds kToleratedLag{400};
constexpr seconds kMostPatience{64};

// A pong costs the server about as much as three snapshots, so pings are frequent only after a
// change.
constexpr seconds kCalmPingInterval{4};
constexpr milliseconds kWaryPingInterval{400};
constexpr seconds kWarySpell{2};
constexpr std::size_t kMostBytesBetweenPings = 256 << 10;

}  // namespace

bool Pace::behind(const Outbox& outbox, Time now) const {
  if (outbox.backlog_bytes() > allowance_bytes_ && now - outbox.blocked_since() > kToleratedLag) {
    return true;
  }
  return draining_ || (awaiting_pong_ && answers_pings_ && bytes_since_ping_ > allowance_bytes_ &&
                       now - ping_sent_ > best_round_trip_ + kToleratedLag);
}

void Pace::note_keyframe(std::size_t bytes) {
  allowance_bytes_ = kLeastAllowanceBytes + bytes;
}

void Pace::slow_down(Time now) {
  rate_ = std::min<std::size_t>(rate_ + 1, kBinaryChannels - 1);
  patience_ = std::min<Duration>(2 * patience_, kMostPatience);
  changed_ = now;
  draining_ = answers_pings_;
  awaiting_pong_ = false;
  next_ping_ = now;
}

bool Pace::speed_up(Time now) {
  if (draining_ || now - changed_ < patience_) {
    return false;
  }
  if (rate_ == 0) {
    if (now - changed_ > kMostPatience) {
      patience_ = kLeastPatience;
    }
    return false;
  }
  --rate_;
  changed_ = now;
  return true;
}

void Pace::stamp(Parcel& parcel, Time now) {
  bytes_since_ping_ += parcel.size();
  if (awaiting_pong_ || (now < next_ping_ && bytes_since_ping_ < kMostBytesBetweenPings)) {
    return;
  }
  if (parcel.empty() && !draining_) {
    return;
  }
  const char payload = static_cast<char>(++ping_number_);
  parcel.add_frame(Opcode::ping, {&payload, 1});
  const bool wary = now - changed_ < kWarySpell;
  next_ping_ = now + (wary ? Duration(kWaryPingInterval) : Duration(kCalmPingInterval));
  ping_sent_ = now;
  bytes_since_ping_ = 0;
  awaiting_pong_ = true;
}

void Pace::on_pong(std::string_view payload, Time now) {
  if (!awaiting_pong_ || payload.size() != 1 || payload[0] != static_cast<char>(ping_number_)) {
    return;
  }
  awaiting_pong_ = false;
  answers_pings_ = true;
  best_round_trip_ = std::min(best_round_trip_, now - ping_sent_);
  if (draining_) {
    draining_ = false;
    changed_ = now;
  }
}

}  // namespace ballworld::server::net
