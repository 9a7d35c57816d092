#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "protocol/errors.hpp"

namespace ballworld::protocol {

/// What keeps a scene file from being read as JSON, or from being read only one way.
std::optional<Error> find_scene_syntax_fault(std::string_view text);

/// The path of a key, shortened and kept to one line whatever the key holds.
std::string scene_key_path(const std::string& parent, std::string_view key);

}  // namespace ballworld::protocol
