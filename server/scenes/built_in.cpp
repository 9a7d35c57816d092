#include "server/scenes/built_in.hpp"

#include <array>
#include <cerrno>
#include <fstream>
#include <system_error>

#include "protocol/scene_json.hpp"

namespace ballworld::server {
namespace {

constexpr std::array kBuiltInScenes{
#include "built_in_scenes.inc"
};

std::string built_in_names() {
  std::string names;
  for (const BuiltInScene& scene : kBuiltInScenes) {
    names.append(names.empty() ? "" : ", ").append(scene.name);
  }
  return names;
}

// Stops just past the limit, so that an endless file is refused too.
std::string read_to_scene_limit(std::ifstream& file) {
  std::string text;
  std::array<char, 65'536> piece{};
  while (file && text.size() <= protocol::kMaxSceneBytes) {
    file.read(piece.data(), piece.size());
    text.append(piece.data(), static_cast<std::size_t>(file.gcount()));
  }
  return text;
}

}  // namespace

std::span<const BuiltInScene> built_in_scenes() {
  return kBuiltInScenes;
}

protocol::Result<sim::Scene> built_in_scene(std::string_view name) {
  for (const BuiltInScene& scene : kBuiltInScenes) {
    if (scene.name == name) {
      return protocol::parse_scene(scene.text);
    }
  }
  return protocol::Error{protocol::ErrorCode::not_found,
                         "no built-in scene has that name; there are " + built_in_names()};
}

protocol::Result<sim::Scene> load_scene(const std::string& name_or_path) {
  if (auto built_in = built_in_scene(name_or_path)) {
    return built_in;
  }
  std::ifstream file(name_or_path, std::ios::binary);
  const std::string text = read_to_scene_limit(file);
  if (!file.is_open() || file.bad()) {
    const std::string cause = std::generic_category().message(errno);
    return protocol::Error{protocol::ErrorCode::not_found,
                           "cannot read the scene " + name_or_path + " (" + cause +
                               "); the built-in scenes are " + built_in_names()};
  }
  auto scene = protocol::parse_scene(text);
  if (!scene) {
    protocol::Error error = scene.error();
    error.message += " (in " + name_or_path + ")";
    return error;
  }
  return scene;
}

}  // namespace ballworld::server
