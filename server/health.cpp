#include <cstdlib>
#include <iostream>

#include "server/net/health_check.hpp"
#include "server/subcommands.hpp"

namespace ballworld::server {

int health(const std::string& listen) {
  if (const auto fault = net::find_health_fault(listen)) {
    std::cerr << "ballworld: " << *fault << '\n';
    return EXIT_FAILURE;
  }
  std::cout << "ok\n";
  return EXIT_SUCCESS;
}

}  // namespace ballworld::server
