find_program(NPM npm REQUIRED)

set(node_modules ${CMAKE_CURRENT_SOURCE_DIR}/node_modules/.package-lock.json)
add_custom_command(OUTPUT ${node_modules}
  COMMAND ${NPM} ci --ignore-scripts --no-audit --no-fund --loglevel=error
  DEPENDS package-lock.json
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  COMMENT "Installing the pages' npm packages")

file(GLOB_RECURSE page_sources CONFIGURE_DEPENDS js/src/* web/*)
set(embedded ${CMAKE_CURRENT_BINARY_DIR}/embedded_assets.cpp)
add_custom_command(OUTPUT ${embedded}
  COMMAND ${NPM} run --silent bundle -- --embed ${embedded}
  DEPENDS ${node_modules} ${page_sources}
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  COMMENT "Bundling the pages")

add_library(ballworld_pages STATIC ${embedded})
target_include_directories(ballworld_pages PRIVATE ${PROJECT_SOURCE_DIR})

add_subdirectory(load)
