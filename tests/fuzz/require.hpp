#pragma once

#include <cstdio>
#include <cstdlib>

/// Stops with a finding, in every build type.
inline void require(bool holds, const char* what) {
  if (holds) return;
  std::fprintf(stderr, "not so: %s\n", what);
  std::abort();
}
