#pragma once

#include <cstdint>
#include <exception>
#include <string>

#include "protocol/errors.hpp"

// Refusals that more than one part of the game gives.
namespace ballworld::server::game {

using protocol::Error;
using protocol::ErrorCode;

inline Error host_only() {
  return {ErrorCode::unauthorized, "this needs the host's token"};
}

inline Error needs_own_token() {
  return {ErrorCode::not_allowed, "this needs a player's own token; get one from api/players"};
}

inline Error relay_revoked() {
  return {ErrorCode::unauthorized, "the host has revoked this relay token"};
}

inline Error too_fast() {
  return {ErrorCode::rate_limited, "too many commands; slow down"};
}

inline Error count_over(std::uint32_t limit) {
  return {ErrorCode::ball_limit, "count: at most " + std::to_string(limit) + " at a time", "count"};
}

inline Error kicked() {
  return {ErrorCode::kicked, "the host has removed this player"};
}

inline Error joining_closed() {
  return {ErrorCode::joining_closed, "the host has closed joining; new players can only watch"};
}

inline Error no_such_zone() {
  return {ErrorCode::bad_request, "zone: the scene has no zone of that name", "zone"};
}

inline Error no_raffle() {
  return {ErrorCode::not_found, "there is no such raffle"};
}

inline Error raffle_running() {
  return {ErrorCode::raffle_running, "a raffle is under way"};
}

inline Error stopping() {
  return {ErrorCode::unavailable, "the server is stopping"};
}

inline Error unreadable(const std::exception& cause) {
  return {ErrorCode::unavailable, std::string("the store cannot be read: ") + cause.what()};
}

}  // namespace ballworld::server::game
