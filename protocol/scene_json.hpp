#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "ballworld/sim/scene.hpp"
#include "protocol/errors.hpp"

namespace ballworld::protocol {

inline constexpr std::size_t kMaxSceneBytes = std::size_t{16} << 20;

/// Reads a scene file and fills in its defaults. A scene that it returns can run.
Result<sim::Scene> parse_scene(std::string_view text);

/// A scene file with every default filled in: equal for equal scenes, and parsed back exactly.
std::string write_scene(const sim::Scene& scene);

/// The scene as clients get it: each zone also has its `geometry`.
std::string describe_scene(const sim::Scene& scene);

}  // namespace ballworld::protocol
