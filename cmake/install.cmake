# What `cmake --install` puts where, and the two Debian packages that `cpack` makes of it.
include(GNUInstallDirs)
set(packaging ${PROJECT_SOURCE_DIR}/packaging)
set(shared ${CMAKE_INSTALL_DATADIR}/stackrun)

install(TARGETS stackrun-server stackrun-sim COMPONENT server)
install(DIRECTORY proto DESTINATION ${shared} COMPONENT server FILES_MATCHING PATTERN "*.proto")
install(DIRECTORY examples DESTINATION ${shared} COMPONENT server USE_SOURCE_PERMISSIONS
  PATTERN __pycache__ EXCLUDE)
# The page is there after `./dev web`.
install(DIRECTORY ${PROJECT_BINARY_DIR}/share/stackrun/page DESTINATION ${shared} COMPONENT server OPTIONAL)
install(FILES docs/hosting.md DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/stackrun-server COMPONENT server)
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  install(FILES ${packaging}/stackrun-server.service DESTINATION lib/systemd/system COMPONENT server)
endif()

if(TARGET stackrun)
  install(TARGETS stackrun COMPONENT client)
  install(FILES ${packaging}/stackrun.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications COMPONENT client)
  install(FILES ${packaging}/stackrun.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps
    COMPONENT client)
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The Stackrun project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Multiplayer block stacking and platforming")
set(CPACK_DEB_COMPONENT_INSTALL ON)
# Left to itself, CPack ignores a lone component, and would give the server's package the game's name.
get_cmake_property(CPACK_COMPONENTS_ALL COMPONENTS)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_DEBIAN_SERVER_PACKAGE_NAME stackrun-server)
set(CPACK_DEBIAN_SERVER_DESCRIPTION "The server, the simulator and the protocol's definitions.")
set(CPACK_DEBIAN_SERVER_PACKAGE_CONTROL_EXTRA ${packaging}/debian/postinst ${packaging}/debian/prerm)
set(CPACK_DEBIAN_CLIENT_PACKAGE_NAME stackrun)
set(CPACK_DEBIAN_CLIENT_DESCRIPTION "The game, which can also host by itself.")
set(CPACK_DEBIAN_CLIENT_PACKAGE_DEPENDS "ca-certificates, fonts-play, fonts-dejavu-core")
set(CPACK_DEBIAN_CLIENT_PACKAGE_RECOMMENDS fonts-droid-fallback)
include(CPack)
