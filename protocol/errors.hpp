#pragma once

#include <cstdint>
#include <expected>
#include <optional>
#include <string>
#include <string_view>

namespace ballworld::protocol {

enum class ErrorCode : std::uint8_t {
  bad_request,
  unauthorized,
  not_allowed,
  not_found,
  conflict,
  rate_limited,
  too_large,
  timeout,
  zone_full,
  server_full,
  unavailable,
  resync,
  locked,
  paused,
  joining_closed,
  kicked,
  drop_limit,
  ball_limit,
  raffle_running,
  entries_closed,
  already_entered,
  bad_code,
};

/// Bad input or a refusal; never a bug.
struct Error {
  ErrorCode code = ErrorCode::bad_request;
  std::string message;  // names the cause, starting with `path` where there is one
  std::string path{};   // the value at fault, such as zones[0].board.rows
};

/// A value, or why there is none.
template <typename T>
using Result = std::expected<T, Error>;

std::string_view name_of(ErrorCode code);
int http_status(ErrorCode code);

/// The text of an `error` message.
std::string error_message(const Error& error, const std::optional<std::string>& id = {});

}  // namespace ballworld::protocol
