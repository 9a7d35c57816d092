ballworld_library(threads threads ballworld_sim TBB::tbb)
ballworld_library(scenes scenes ballworld_protocol)
include(scenes/embed.cmake)
ballworld_library(store store ballworld_protocol SQLiteCpp PkgConfig::sodium spdlog::spdlog)
ballworld_library(game game ballworld_store ballworld_scenes Boost::url ${CSV_LIBRARY}
  Threads::Threads)
ballworld_library(net net ballworld_protocol ballworld_pages Boost::url spdlog::spdlog
  PkgConfig::prometheus Threads::Threads)
# Beast 1.81 uses std::aligned_storage, and Clang warns of that even in a system header.
target_compile_options(ballworld_net PRIVATE $<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>)
ballworld_library(relay relay ballworld_protocol Boost::headers spdlog::spdlog PkgConfig::nats)

# Options are read once, and CLI11 takes far longer to compile when optimised. The linker keeps the
# first copy of each template that it meets, so this slow code must come after all the rest.
add_library(ballworld_main STATIC main.cpp)
target_link_libraries(ballworld_main PRIVATE ballworld_game ballworld_net ballworld_relay
  CLI11::CLI11)
target_compile_definitions(ballworld_main PRIVATE BALLWORLD_VERSION="${PROJECT_VERSION}")
target_compile_options(ballworld_main PRIVATE -O0)

file(GLOB subcommands CONFIGURE_DEPENDS *.cpp)
list(FILTER subcommands EXCLUDE REGEX "/main\\.cpp$")
add_executable(ballworld ${subcommands})
target_link_libraries(ballworld PRIVATE ballworld_game ballworld_net ballworld_relay
  ballworld_threads ballworld_store ballworld_scenes ballworld_protocol ballworld_sim
  ballworld_main)
