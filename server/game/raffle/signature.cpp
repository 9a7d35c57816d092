#include "server/game/raffle/signature.hpp"

#include <sodium.h>

#include <array>
#include <stdexcept>

#include "server/game/raffle/draw.hpp"

namespace ballworld::server::raffle {
namespace {

template <std::size_t Size>
std::array<std::uint8_t, Size> from_hex(std::string_view hex) {
  std::array<std::uint8_t, Size> bytes{};
  if (hex.size() != 2 * Size ||
      sodium_hex2bin(bytes.data(), Size, hex.data(), hex.size(), nullptr, nullptr, nullptr) != 0) {
    throw std::invalid_argument("a key or signature is not hexadecimal digits of the right length");
  }
  return bytes;
}

struct KeyPair {
  explicit KeyPair(std::string_view signing_key) {
    crypto_sign_seed_keypair(open.data(), secret.data(),
                             from_hex<crypto_sign_SEEDBYTES>(signing_key).data());
  }

  std::array<std::uint8_t, crypto_sign_PUBLICKEYBYTES> open{};
  std::array<std::uint8_t, crypto_sign_SECRETKEYBYTES> secret{};
};

}  // namespace

std::string public_key(std::string_view signing_key) {
  return to_hex(KeyPair(signing_key).open);
}

std::string sign(std::string_view text, std::string_view signing_key) {
  std::array<std::uint8_t, crypto_sign_BYTES> signature{};
  crypto_sign_detached(signature.data(), nullptr,
                       reinterpret_cast<const std::uint8_t*>(text.data()), text.size(),
                       KeyPair(signing_key).secret.data());
  return to_hex(signature);
}

bool is_signed(std::string_view text, std::string_view signature, std::string_view public_key) {
  return crypto_sign_verify_detached(from_hex<crypto_sign_BYTES>(signature).data(),
                                     reinterpret_cast<const std::uint8_t*>(text.data()),
                                     text.size(),
                                     from_hex<crypto_sign_PUBLICKEYBYTES>(public_key).data()) == 0;
}

}  // namespace ballworld::server::raffle
