#include "protocol/errors.hpp"

#include <utility>

#include "protocol/text.hpp"

namespace ballworld::protocol {
namespace {

std::pair<std::string_view, int> name_and_status(ErrorCode code) {
  using enum ErrorCode;
  switch (code) {
    case bad_request:
      return {"bad_request", 400};
    case unauthorized:
      return {"unauthorized", 401};
    case not_allowed:
      return {"not_allowed", 403};
    case not_found:
      return {"not_found", 404};
    case conflict:
      return {"conflict", 409};
    case rate_limited:
      return {"rate_limited", 429};
    case too_large:
      return {"too_large", 413};
    case timeout:
      return {"timeout", 408};
    case zone_full:
      return {"zone_full", 409};
    case server_full:
      return {"server_full", 503};
    case unavailable:
      return {"unavailable", 503};
    case resync:
      return {"resync", 409};
    case locked:
      return {"locked", 409};
    case paused:
      return {"paused", 409};
    case joining_closed:
      return {"joining_closed", 403};
    case kicked:
      return {"kicked", 403};
    case drop_limit:
      return {"drop_limit", 403};
    case ball_limit:
      return {"ball_limit", 429};
    case raffle_running:
      return {"raffle_running", 409};
    case entries_closed:
      return {"entries_closed", 409};
    case already_entered:
      return {"already_entered", 409};
    case bad_code:
      return {"bad_code", 403};
  }
  return name_and_status(unavailable);  // a code from a later release, by way of NATS
}

}  // namespace

std::string_view name_of(ErrorCode code) {
  return name_and_status(code).first;
}

int http_status(ErrorCode code) {
  return name_and_status(code).second;
}

std::string error_message(const Error& error, const std::optional<std::string>& id) {
  std::string out = R"({"type":"error")";
  const auto add = [&](std::string_view key, std::string_view value) {
    out.append(",\"").append(key).append("\":").append(json_string(value));
  };
  if (id) add("id", *id);
  add("code", name_of(error.code));
  add("message", error.message);
  if (!error.path.empty()) add("path", error.path);
  out += '}';
  return out;
}

}  // namespace ballworld::protocol
