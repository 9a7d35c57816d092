#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "server/game/raffle/raffle.hpp"

namespace ballworld::server::raffle {

/// Distinct entry codes such as 7KQ4-WM2C.
std::vector<std::string> make_codes(const Key& key, std::size_t count);

/// A code as it was issued, from one typed in any letter case or width and with any separators.
std::string tidy_code(std::string_view typed);

}  // namespace ballworld::server::raffle
