#pragma once

#include <cstddef>
#include <string>

namespace ballworld::server::raffle {

/// The text of a scene file: one board named `zone`, with a ball for each entrant at its top.
std::string design_board(const std::string& zone, std::size_t entrants);

}  // namespace ballworld::server::raffle
