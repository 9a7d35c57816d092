#include "server/net/session/outbox.hpp"

#include <sys/socket.h>
#include <sys/uio.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <utility>

namespace ballworld::server::net {
namespace {

constexpr int kSendFlags = MSG_DONTWAIT | MSG_NOSIGNAL;
constexpr std::size_t kMaxPiecesPerWrite = 64;

}  // namespace

void Outbox::send(const Parcel& parcel, Time now) {
  if (sealed_) {
    return;
  }
  const bool blocked = backlog_bytes_ > 0;
  if (!blocked) {
    blocked_since_ = now;
  }
  const std::string_view copied = parcel.copied();
  if (!blocked && parcel.shared().empty()) {
    keep_copy(
        copied.substr(bytes_taken(::send(descriptor_, copied.data(), copied.size(), kSendFlags))));
    return;
  }
  std::size_t position = 0;
  for (const Parcel::SharedPiece& piece : parcel.shared()) {
    keep_copy(copied.substr(position, piece.position - position));
    keep(piece.text);
    position = piece.position;
  }
  keep_copy(copied.substr(position));
  if (!blocked) {
    flush();
  }
}

void Outbox::flush() {
  while (backlog_bytes_ > 0) {
    std::array<iovec, kMaxPiecesPerWrite> pieces;
    const std::size_t count = std::min(backlog_.size(), pieces.size());
    for (std::size_t i = 0; i < count; ++i) {
      const auto rest = std::string_view(*backlog_[i]).substr(i == 0 ? front_sent_ : 0);
      pieces[i] = {const_cast<char*>(rest.data()), rest.size()};
    }
    const msghdr message{.msg_iov = pieces.data(), .msg_iovlen = count};
    const std::size_t taken = bytes_taken(sendmsg(descriptor_, &message, kSendFlags));
    if (taken == 0) {
      return;
    }
    backlog_bytes_ -= taken;
    front_sent_ += taken;
    std::size_t done = 0;
    for (; done < count && front_sent_ >= backlog_[done]->size(); ++done) {
      front_sent_ -= backlog_[done]->size();
    }
    release_front(done);
    if (done < count) {
      return;
    }
  }
}

void Outbox::abandon() {
  sealed_ = true;
  backlog_bytes_ = 0;
  release_front(backlog_.size());
}

void Outbox::keep(SharedText text) {
  if (sealed_) {
    return;
  }
  backlog_bytes_ += text->size();
  if (traffic_.holders[text.get()]++ == 0) {
    traffic_.backlog_bytes += text->size();
  }
  backlog_.push_back(std::move(text));
}

void Outbox::keep_copy(std::string_view bytes) {
  if (!bytes.empty()) {
    keep(std::make_shared<const std::string>(bytes));
  }
}

void Outbox::release_front(std::size_t count) {
  for (std::size_t i = 0; i < count; ++i) {
    const auto holders = traffic_.holders.find(backlog_[i].get());
    if (--holders->second == 0) {
      traffic_.backlog_bytes -= backlog_[i]->size();
      traffic_.holders.erase(holders);
    }
  }
  backlog_.erase(backlog_.begin(), backlog_.begin() + static_cast<std::ptrdiff_t>(count));
}

std::size_t Outbox::bytes_taken(std::ptrdiff_t result) {
  if (result >= 0) {
    traffic_.sent_bytes += result;
    return result;
  }
  if (errno != EAGAIN && errno != EINTR) {
    shutdown(descriptor_, SHUT_RDWR);  // which ends the pending read, and with it the session
    abandon();
  }
  return 0;
}

}  // namespace ballworld::server::net
