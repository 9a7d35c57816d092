#pragma once

#include <memory>

#include "ballworld/sim/workers.hpp"

namespace ballworld::server {

/// Threads for the simulation, the caller's included. 0 means one for each core.
std::unique_ptr<sim::Workers> make_workers(unsigned threads);

}  // namespace ballworld::server
