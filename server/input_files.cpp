#include "server/input_files.hpp"

#include <cerrno>
#include <fstream>
#include <system_error>

#include "protocol/scene_json.hpp"
#include "server/scenes/built_in.hpp"
#include "server/usage_error.hpp"

namespace ballworld::server {

protocol::Result<std::string> read_file(const std::string& path, std::size_t limit) {
  std::string text(limit + 1, '\0');
  std::ifstream file(path, std::ios::binary);
  file.read(text.data(), static_cast<std::streamsize>(text.size()));
  if (!file.is_open() || file.bad()) {
    return std::unexpected(protocol::Error{.message = std::generic_category().message(errno)});
  }
  text.resize(file.gcount());
  return text;
}

sim::Scene load_scene(const std::string& name_or_path) {
  if (auto built_in = built_in_scene(name_or_path)) return std::move(*built_in);
  const auto text = read_file(name_or_path, protocol::kMaxSceneBytes);
  if (!text) {
    throw UsageError("cannot read the scene " + name_or_path + " (" + text.error().message +
                     "); the built-in scenes are " + built_in_names());
  }
  auto scene = protocol::parse_scene(*text);
  if (!scene) throw UsageError(scene.error().message + " (in " + name_or_path + ")");
  return std::move(*scene);
}

}  // namespace ballworld::server
