#pragma once

#include <string>

namespace ballworld::server {

struct LogOptions {
  std::string level = "info";
  std::string format = "text";  // or "json": one object to a line
};

/// Sends spdlog's default logger to stderr.
void start_logging(const LogOptions& options);

}  // namespace ballworld::server
