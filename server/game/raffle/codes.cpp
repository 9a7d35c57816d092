#include "server/game/raffle/codes.hpp"

#include <sodium.h>

#include <cctype>
#include <unordered_set>

#include "protocol/text.hpp"

namespace ballworld::server::raffle {
namespace {

// No look-alikes, and no vowels to spell a word. A guess hits one of 10,000 codes once in 28
// million tries.
constexpr std::string_view kCodeAlphabet = "23456789BCDFGHJKMNPQRSTVWXZ";
constexpr std::size_t kCodeLength = 8;

std::string hyphenate(std::string code) {
  if (code.size() == kCodeLength) code.insert(kCodeLength / 2, 1, '-');
  return code;
}

}  // namespace

std::vector<std::string> make_codes(const Key& key, std::size_t count) {
  std::vector<std::string> codes;
  std::unordered_set<std::string> taken;
  for (std::uint64_t attempt = 0; codes.size() < count; ++attempt) {
    std::array<std::uint16_t, kCodeLength> random{};
    crypto_kdf_derive_from_key(reinterpret_cast<unsigned char*>(random.data()), sizeof random,
                               attempt, "rafcodes", key.data());
    std::string code;
    for (const std::uint16_t value : random) code += kCodeAlphabet[value % kCodeAlphabet.size()];
    if (taken.insert(code).second) codes.push_back(hyphenate(code));
  }
  return codes;
}

std::string tidy_code(std::string_view typed) {
  std::string code;
  for (const char letter : protocol::fold_name(typed)) {
    const auto byte = static_cast<unsigned char>(letter);
    if (std::isalnum(byte) != 0) code += static_cast<char>(std::toupper(byte));
  }
  return hyphenate(code);
}

}  // namespace ballworld::server::raffle
