# A GCC that is newer than the system's needs its own C++ runtime, so the programs carry a copy.
# Linking it statically would put two in one process, beside the one that system libraries load.
set(runtime_folder ${PROJECT_BINARY_DIR}/lib/ballworld)
foreach(name IN ITEMS libstdc++.so.6 libgcc_s.so.1)
  separate_arguments(flags NATIVE_COMMAND "${CMAKE_CXX_FLAGS}")
  execute_process(COMMAND ${CMAKE_CXX_COMPILER} ${flags} -print-file-name=${name}
    OUTPUT_VARIABLE library OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  file(REAL_PATH ${library} library)
  if(NOT library MATCHES "^(/usr)?/lib")
    file(MAKE_DIRECTORY ${runtime_folder})
    execute_process(COMMAND ${CMAKE_STRIP} --strip-unneeded -o ${runtime_folder}/${name} ${library}
      COMMAND_ERROR_IS_FATAL ANY)
    install(FILES ${runtime_folder}/${name} DESTINATION lib/ballworld COMPONENT server)
    set(CMAKE_BUILD_RPATH ${runtime_folder})
    set(CMAKE_INSTALL_RPATH $ORIGIN/../lib/ballworld)
    set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS_PRIVATE_DIRS ${runtime_folder})
  endif()
endforeach()
