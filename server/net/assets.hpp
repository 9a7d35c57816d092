#pragma once

#include <span>
#include <string_view>

namespace ballworld::server {

/// A file of the pages, embedded by the build.
struct Asset {
  std::string_view path;  // "/", "/screen", or "/assets/NAME-HASH.js", which never changes
  std::string_view content_type;
  std::string_view digest;  // of `plain`, in hex
  std::string_view plain;
  std::string_view gzip;
  std::string_view brotli;
};

std::span<const Asset> embedded_assets();

}  // namespace ballworld::server
