#pragma once

#include <fstream>
#include <nlohmann/json.hpp>
#include <string>

namespace ballworld::protocol {

inline nlohmann::json read_examples(const std::string& name) {
  return nlohmann::json::parse(std::ifstream(BALLWORLD_SOURCE_DIR "/protocol/examples/" + name));
}

}  // namespace ballworld::protocol
