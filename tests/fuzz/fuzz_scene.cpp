#include <cstdint>
#include <nlohmann/json.hpp>

#include "protocol/scene_json.hpp"
#include "tests/fuzz/require.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace ballworld::protocol;
  const auto scene = parse_scene({reinterpret_cast<const char*>(data), size});
  if (!scene) {
    require(!scene.error().message.empty(), "a refusal names its cause");
    require(!scene.error().message.contains('\n'), "a refusal is one line");
    return 0;
  }
  const std::string written = write_scene(*scene);
  const auto again = parse_scene(written);
  require(again && write_scene(*again) == written, "a written scene reads back the same");
  require(nlohmann::json::accept(describe_scene(*scene)), "a description is JSON");
  return 0;
}
