#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

// HTTP as the routes see it, so that they compile without Beast.
namespace ballworld::server::net {

struct Request {
  std::string method;
  std::string target;
  /// A header's value, or nothing. Repeated ones give the last, which is the nearest proxy's.
  std::function<std::string_view(std::string_view name)> header;
  std::string address;               // the client's
  unsigned short loopback_port = 0;  // the port that it came in on, if that was over loopback
  std::string body;

  [[nodiscard]] std::string bearer_token() const;
};

/// Part of a streamed body.
struct Piece {
  std::string bytes;
  bool last = true;
};

struct Response {
  unsigned status = 200;
  std::vector<std::pair<std::string_view, std::string>> headers{};
  std::string body{};
  std::string_view embedded_body{};  // in place of `body`, for bytes that are never freed
  /// Fetches what follows `body`. It gives nothing where the rest cannot be had.
  std::function<void(std::function<void(std::optional<Piece>)>)> more{};
};

using Respond = std::function<void(Response)>;

}  // namespace ballworld::server::net
