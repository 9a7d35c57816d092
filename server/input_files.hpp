#pragma once

#include <cstddef>
#include <string>

#include "ballworld/sim/scene.hpp"
#include "protocol/errors.hpp"

// The files that a command line names.
namespace ballworld::server {

/// Stops just past `limit`, so that an endless file can be refused too. An error's message is the
/// system's cause.
protocol::Result<std::string> read_file(const std::string& path, std::size_t limit);

/// A built-in scene, or else the file at that path. Throws `UsageError`.
sim::Scene load_scene(const std::string& name_or_path);

}  // namespace ballworld::server
