cmake_minimum_required(VERSION 4.4)
project(ballworld VERSION 1.1.0 LANGUAGES C CXX
  DESCRIPTION "A shared ball world, streamed to many browsers")

option(BALLWORLD_TESTS "Build the tests, and offer the benchmarks" ON)
option(BALLWORLD_FUZZ "Offer the libFuzzer targets (Clang)" OFF)

if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16)
  message(FATAL_ERROR "ballworld needs GCC 16 or later, not ${CMAKE_CXX_COMPILER_VERSION}")
endif()

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

# Without -ffp-contract=off a fused multiply-add would make results depend on the processor.
add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers
  -ffp-contract=off -fno-math-errno)
if(CMAKE_UNITY_BUILD AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  # GCC takes each source of a unity build for a header.
  add_compile_options(-Wno-subobject-linkage)
endif()

include(GNUInstallDirs)
include(server/packaging/runtime.cmake)
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
set(Boost_USE_STATIC_LIBS ON)
find_package(Boost 1.81 CONFIG REQUIRED COMPONENTS url)
find_package(CLI11 CONFIG REQUIRED)
find_package(hwy CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_package(spdlog CONFIG REQUIRED)
find_package(SQLite3 REQUIRED)
# SQLiteCpp's package links SQLite by a name that CMake warns about.
set_property(TARGET SQLite::SQLite3 PROPERTY DEPRECATION)
find_package(SQLiteCpp CONFIG REQUIRED)
find_package(TBB CONFIG REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)
pkg_check_modules(nats REQUIRED IMPORTED_TARGET libnats)
pkg_check_modules(prometheus REQUIRED IMPORTED_TARGET prometheus-cpp-core)
pkg_check_modules(sodium REQUIRED IMPORTED_TARGET libsodium)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)

# ballworld_library(NAME FOLDER [LINKS...]): ballworld_NAME, of every source under FOLDER.
function(ballworld_library name folder)
  set(target ballworld_${name})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/*.cpp)
  add_library(${target} STATIC ${sources})
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/sim/include>)
  target_link_libraries(${target} PUBLIC ${ARGN})
  # Highway compiles these once for each instruction set, by having them include themselves.
  list(FILTER sources INCLUDE REGEX "_kernels\\.cpp$")
  set_source_files_properties(${sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()

add_subdirectory(sim)
add_subdirectory(protocol)
add_subdirectory(clients)
add_subdirectory(server)
add_subdirectory(server/packaging)
add_custom_target(programs)
add_dependencies(programs ballworld ballworld-load)
if(BALLWORLD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
