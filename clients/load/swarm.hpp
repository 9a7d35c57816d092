#pragma once

#include <functional>

#include "clients/load/options.hpp"
#include "clients/load/report.hpp"

namespace ballworld::load {

/// Joins, warms up, measures and leaves, telling its progress on stderr. Throws where the server
/// cannot be reached at all.
Report run_swarm(const Options& options, const std::function<bool()>& interrupted);

}  // namespace ballworld::load
