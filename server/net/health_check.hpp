#pragma once

#include <optional>
#include <string>

namespace ballworld::server::net {

/// Asks /healthz of the server that has this `--listen`, and says what is wrong, if anything.
std::optional<std::string> find_health_fault(const std::string& listen);

}  // namespace ballworld::server::net
