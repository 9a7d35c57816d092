add_executable(ballworld-bench-step main.cpp peers.cpp limits.cpp rtree.cpp)
target_link_libraries(ballworld-bench-step PRIVATE
  ballworld_sim ballworld_threads Boost::headers CLI11::CLI11)
add_dependencies(benchmarks ballworld-bench-step)

find_library(CHIPMUNK_LIBRARY chipmunk)
if(CHIPMUNK_LIBRARY)
  target_sources(ballworld-bench-step PRIVATE chipmunk.cpp)
  target_link_libraries(ballworld-bench-step PRIVATE ${CHIPMUNK_LIBRARY})
  target_compile_definitions(ballworld-bench-step PRIVATE BALLWORLD_HAS_CHIPMUNK)
endif()

find_package(box2d 3.2...<3.3 CONFIG QUIET)
if(box2d_FOUND)
  target_sources(ballworld-bench-step PRIVATE box2d.cpp)
  target_link_libraries(ballworld-bench-step PRIVATE box2d::box2d)
  target_compile_definitions(ballworld-bench-step PRIVATE BALLWORLD_HAS_BOX2D)
endif()
