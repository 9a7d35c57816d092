add_executable(ballworld-load bot.cpp main.cpp report.cpp socket.cpp swarm.cpp witness.cpp)
target_link_libraries(ballworld-load PRIVATE ballworld_protocol Boost::url CLI11::CLI11
  spdlog::spdlog)
set_source_files_properties(main.cpp PROPERTIES COMPILE_OPTIONS -O0 SKIP_UNITY_BUILD_INCLUSION ON)
