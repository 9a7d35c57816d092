#pragma once

#include <optional>
#include <string_view>

#include "server/net/http/message.hpp"
#include "server/net/http/site.hpp"

namespace ballworld::server::net {

/// The embedded file at `path`, in the smallest form that the client takes.
std::optional<Response> serve_page(std::string_view path, const Request& request, const Site& site);

}  // namespace ballworld::server::net
