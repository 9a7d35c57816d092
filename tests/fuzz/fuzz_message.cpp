#include <cstdint>
#include <nlohmann/json.hpp>

#include "protocol/commands.hpp"
#include "protocol/text.hpp"
#include "tests/fuzz/require.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace ballworld::protocol;
  const std::string_view text(reinterpret_cast<const char*>(data), size);
  const auto message = parse_client_message(text);
  if (message.action) {
    const auto again = parse_client_message(nlohmann::json::parse(text).dump(1));
    require(again.action && again.fingerprint == message.fingerprint, "layout changes nothing");
  } else {
    require(nlohmann::json::accept(error_message(message.action.error(), message.id)),
            "an error is JSON");
  }
  const auto profile = parse_profile(text);
  require(profile || !profile.error().message.empty(), "a refusal names its cause");
  if (const auto name = clean_text(text, "name", kMaxNameLength)) {
    const auto again = clean_text(*name, "name", kMaxNameLength);
    require(again && *again == *name, "a clean name stays as it is");
    fold_name(*name);
  }
  return 0;
}
