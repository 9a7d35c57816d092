#pragma once

#include <iostream>
#include <stdexcept>
#include <string_view>

namespace ballworld::server {

/// Prints a subcommand's result and a line end. A full disk must not pass for success.
inline void print_result(std::string_view text) {
  if (!(std::cout << text << '\n' << std::flush)) {
    throw std::runtime_error("cannot write the result");
  }
}

}  // namespace ballworld::server
