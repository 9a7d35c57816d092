install(TARGETS ballworld ballworld-load COMPONENT server)
install(FILES ballworld.service DESTINATION lib/systemd/system COMPONENT server)
install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/CHANGELOG.md
  TYPE DOC COMPONENT server)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs TYPE DOC COMPONENT server)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/protocol/schema
  DESTINATION ${CMAKE_INSTALL_DATADIR}/ballworld COMPONENT server)

# The .deb holds the programs; the simulation library comes with `cmake --install`.
set(CPACK_GENERATOR DEB)
set(CPACK_INSTALL_CMAKE_PROJECTS ${PROJECT_BINARY_DIR} ballworld server /)
set(CPACK_PACKAGE_CONTACT "The ballworld maintainers")
set(CPACK_PACKAGE_DESCRIPTION
  "Steps one world of balls and streams it over WebSocket: Plinko, raffles and lessons.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA
  ${CMAKE_CURRENT_SOURCE_DIR}/postinst ${CMAKE_CURRENT_SOURCE_DIR}/prerm)
include(CPack)
