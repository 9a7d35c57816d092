#include "server/game/raffle/signature.hpp"

#include <sodium.h>

#include <array>

#include "server/hex.hpp"

namespace ballworld::server::raffle {
namespace {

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
