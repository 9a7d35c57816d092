#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace ballworld::server::raffle {

struct Row {
  std::size_t line = 0;            // from 1
  std::vector<std::string> cells;  // trimmed; the last is never empty
};

inline constexpr char kNoSeparator = '\0';

/// The rows of CSV text that are not empty. Lines end with LF. Where quotes do not follow CSV's
/// rules, as in a typed `Al "Ace" Lee`, every quote is taken as part of its cell.
std::vector<Row> read_table(const std::string& text, char separator);

}  // namespace ballworld::server::raffle
