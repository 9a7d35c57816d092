ballworld_library(threads threads ballworld_sim TBB::tbb)
ballworld_library(scenes scenes ballworld_protocol)
include(scenes/embed.cmake)
ballworld_library(store store ballworld_protocol SQLiteCpp PkgConfig::sodium spdlog::spdlog)
ballworld_library(game game ballworld_store ballworld_scenes Boost::url ${CSV_LIBRARY}
  Threads::Threads)
ballworld_library(net net ballworld_protocol ballworld_pages Boost::url spdlog::spdlog
  PkgConfig::prometheus Threads::Threads)
ballworld_library(relay relay ballworld_protocol Boost::headers spdlog::spdlog PkgConfig::nats)

file(GLOB subcommands CONFIGURE_DEPENDS *.cpp)
add_executable(ballworld ${subcommands})
target_link_libraries(ballworld PRIVATE ballworld_game ballworld_net ballworld_relay
  ballworld_threads CLI11::CLI11)

# Options are read once, and CLI11 takes far longer to compile when optimised.
set_source_files_properties(main.cpp PROPERTIES
  COMPILE_DEFINITIONS BALLWORLD_VERSION="${PROJECT_VERSION}" COMPILE_OPTIONS -O0)
