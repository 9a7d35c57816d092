ballworld_library(protocol . ballworld_sim nlohmann_json::nlohmann_json
  PkgConfig::sodium PkgConfig::utf8proc PkgConfig::zstd)
# The snapshot encoder has loops that these let the compiler vectorise. Under a sanitizer it
# cannot, and Clang would warn.
target_compile_options(ballworld_protocol PRIVATE -fopenmp-simd -fno-trapping-math
  $<$<CXX_COMPILER_ID:Clang>:-Wno-pass-failed>)
