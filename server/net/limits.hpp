#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>

// The gateway's bounds. docs/limits.md says what happens at each.
namespace ballworld::server::net {

using Clock = std::chrono::steady_clock;
using Time = Clock::time_point;
using Duration = Clock::duration;
using std::chrono::milliseconds;
using std::chrono::seconds;

inline constexpr unsigned kMaxNetThreads = 64;

inline constexpr std::uint32_t kMaxHeaderBytes = 32 << 10;  // other sites on a host add cookies
inline constexpr seconds kRequestDeadline{10};
inline constexpr seconds kHostTransferDeadline{60};
inline constexpr seconds kKeepAliveDeadline{15};
inline constexpr seconds kHelloDeadline{10};
inline constexpr seconds kSilenceDeadline{60};
inline constexpr seconds kCloseDeadline{2};
inline constexpr milliseconds kStopDeadline{700};
inline constexpr seconds kFeedDeadline{3};

inline constexpr milliseconds kChoresInterval{250};
inline constexpr milliseconds kHeartbeatAfter{1000};
inline constexpr milliseconds kPromisedHeartbeat{1500};
static_assert(kHeartbeatAfter + kChoresInterval < kPromisedHeartbeat);

inline constexpr std::size_t kReadBytesPerSecond = 256 << 10;
inline constexpr seconds kReadBurst{4};
inline constexpr std::size_t kBytesChargedPerMessage = 128;
/// Sockets that are turned away take turns to be read, so a flood gets a small share of a thread.
inline constexpr std::chrono::microseconds kTimeBetweenRebuffs{250};
inline constexpr std::size_t kMaxDiscardedMessageBytes = 32 << 20;

inline constexpr int kKernelUnsentBytes = 16 << 10;
inline constexpr std::size_t kMaxUnreadReplyBytes = 256 << 10;
inline constexpr std::size_t kMaxUnreadHostReplyBytes = 16 << 20;
inline constexpr std::size_t kMaxBacklogBytesPerThread = 128 << 20;

}  // namespace ballworld::server::net
