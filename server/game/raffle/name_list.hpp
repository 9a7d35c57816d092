#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "protocol/errors.hpp"

namespace ballworld::server::raffle {

/// The names in a typed list or a spreadsheet's text, in order, repeats included; at least one.
/// Where it cannot tell which text is the names, the error says what to change.
protocol::Result<std::vector<std::string>> read_name_list(std::string_view text);

}  // namespace ballworld::server::raffle
