#include <cstdlib>

#include "server/print_result.hpp"
#include "server/store/folder.hpp"
#include "server/store/reader.hpp"
#include "server/subcommands.hpp"

namespace ballworld::server {

int host_link(const std::string& data) {
  print_result(store::Reader(store::existing_database(data)).identity().host_link);
  return EXIT_SUCCESS;
}

}  // namespace ballworld::server
