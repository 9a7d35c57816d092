#pragma once

#include <span>
#include <string>
#include <string_view>

#include "ballworld/sim/scene.hpp"
#include "protocol/errors.hpp"

namespace ballworld::server {

struct BuiltInScene {
  std::string_view name;
  std::string_view text;
};

std::span<const BuiltInScene> built_in_scenes();

/// For messages: "arcade, bounce" and so on.
std::string built_in_names();

/// Never reads a file, so a name from the network is safe here.
protocol::Result<sim::Scene> built_in_scene(std::string_view name);

}  // namespace ballworld::server
