ballworld_library(protocol . ballworld_sim nlohmann_json::nlohmann_json
  PkgConfig::sodium PkgConfig::utf8proc PkgConfig::zstd)
