find_package(GTest CONFIG REQUIRED)
include(GoogleTest)
add_custom_target(unit_tests)

# ballworld_tests(FOLDER [LINKS...]): FOLDER_tests, of every source under FOLDER.
function(ballworld_tests folder)
  set(target ${folder}_tests)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_executable(${target} ${sources})
  target_link_libraries(${target} PRIVATE GTest::gtest_main GTest::gmock ${ARGN})
  target_compile_definitions(${target} PRIVATE BALLWORLD_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  # The work is in the libraries, and optimising assertions triples the time to compile them.
  target_compile_options(${target} PRIVATE -O0)
  add_dependencies(unit_tests ${target})
  gtest_discover_tests(${target} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)
endfunction()

ballworld_tests(sim ballworld_sim ballworld_scenes ballworld_threads)
ballworld_tests(protocol ballworld_protocol ballworld_scenes)
ballworld_tests(server ballworld_game ballworld_net ballworld_relay ballworld_threads)

add_custom_target(benchmarks)
file(GLOB benchmarks CONFIGURE_DEPENDS bench/*/CMakeLists.txt)
foreach(benchmark IN LISTS benchmarks)
  cmake_path(GET benchmark PARENT_PATH folder)
  add_subdirectory(${folder} EXCLUDE_FROM_ALL)
endforeach()

if(BALLWORLD_FUZZ)
  add_subdirectory(fuzz)
endif()
