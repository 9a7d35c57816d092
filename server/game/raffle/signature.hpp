#pragma once

#include <string>
#include <string_view>

// Ed25519, with keys and signatures in hex. Each throws `std::invalid_argument` for other text.
namespace ballworld::server::raffle {

std::string public_key(std::string_view signing_key);
std::string sign(std::string_view text, std::string_view signing_key);
bool is_signed(std::string_view text, std::string_view signature, std::string_view public_key);

}  // namespace ballworld::server::raffle
