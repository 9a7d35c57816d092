#include "server/scenes/built_in.hpp"

#include <array>
#include <vector>

#include "protocol/scene_json.hpp"
#include "protocol/text.hpp"

namespace ballworld::server {
namespace {

constexpr std::array kBuiltInScenes{
#include "built_in_scenes.inc"
};

}  // namespace

std::span<const BuiltInScene> built_in_scenes() {
  return kBuiltInScenes;
}

std::string built_in_names() {
  std::vector<std::string_view> names;
  names.reserve(kBuiltInScenes.size());
  for (const BuiltInScene& scene : kBuiltInScenes) names.push_back(scene.name);
  return protocol::comma_list(names);
}

protocol::Result<sim::Scene> built_in_scene(std::string_view name) {
  for (const BuiltInScene& scene : kBuiltInScenes) {
    if (scene.name == name) {
      return protocol::parse_scene(scene.text);
    }
  }
  return std::unexpected(
      protocol::Error{protocol::ErrorCode::not_found,
                      "no built-in scene has that name; there are " + built_in_names()});
}

}  // namespace ballworld::server
