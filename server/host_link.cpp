#include <cstdlib>
#include <iostream>

#include "server/store/folder.hpp"
#include "server/store/reader.hpp"
#include "server/subcommands.hpp"

namespace ballworld::server {

int host_link(const std::string& data) {
  std::cout << store::Reader(store::existing_database(data)).identity().host_link << '\n';
  return EXIT_SUCCESS;
}

}  // namespace ballworld::server
