#include <cstdlib>

#include "server/store/folder.hpp"
#include "server/subcommands.hpp"

namespace ballworld::server {

int backup(const BackupOptions& options) {
  store::back_up(options.data, options.to);
  return EXIT_SUCCESS;
}

}  // namespace ballworld::server
