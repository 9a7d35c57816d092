#pragma once

#include <sys/resource.h>

#include <cstddef>

namespace ballworld::server::net {

/// Raises the process's limit on open files as far as it may go, and returns it. The usual 1,024
/// is there for programs that use `select`.
inline std::size_t raise_descriptor_limit() {
  rlimit limit{};
  getrlimit(RLIMIT_NOFILE, &limit);
  limit.rlim_cur = limit.rlim_max;
  setrlimit(RLIMIT_NOFILE, &limit);
  getrlimit(RLIMIT_NOFILE, &limit);
  return limit.rlim_cur;
}

}  // namespace ballworld::server::net
