ballworld_library(sim . hwy::hwy PkgConfig::sodium)
add_library(ballworld::sim ALIAS ballworld_sim)
set_target_properties(ballworld_sim PROPERTIES EXPORT_NAME sim)
target_compile_features(ballworld_sim PUBLIC cxx_std_23)

include(CMakePackageConfigHelpers)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/ballworld)
write_basic_package_version_file(ballworld-config-version.cmake COMPATIBILITY SameMajorVersion)
install(TARGETS ballworld_sim EXPORT ballworld-targets
  ARCHIVE COMPONENT library
  INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/ TYPE INCLUDE COMPONENT library)
install(EXPORT ballworld-targets NAMESPACE ballworld:: DESTINATION ${package_folder}
  COMPONENT library)
install(FILES ballworld-config.cmake ${CMAKE_CURRENT_BINARY_DIR}/ballworld-config-version.cmake
  DESTINATION ${package_folder} COMPONENT library)

# None of these changes a result: they let the physics loops be inlined and vectorised.
target_compile_options(ballworld_sim PRIVATE
  -fno-semantic-interposition -fno-trapping-math $<$<CXX_COMPILER_ID:GNU>:-fvect-cost-model=dynamic>)
set_source_files_properties(physics/kernels/all_kernels.cpp PROPERTIES
  COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>)
