# As in the server, `main` is not optimised and so is linked last.
add_library(ballworld_load_main STATIC main.cpp)
target_link_libraries(ballworld_load_main PRIVATE ballworld_protocol CLI11::CLI11)
target_compile_options(ballworld_load_main PRIVATE -O0)

add_executable(ballworld-load bot.cpp report.cpp socket.cpp swarm.cpp witness.cpp)
target_link_libraries(ballworld-load PRIVATE ballworld_protocol Boost::url spdlog::spdlog
  ballworld_load_main)
