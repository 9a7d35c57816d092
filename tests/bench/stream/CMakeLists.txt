add_executable(ballworld-bench-stream record.cpp)
target_link_libraries(ballworld-bench-stream PRIVATE ballworld_protocol)
add_dependencies(benchmarks ballworld-bench-stream)
