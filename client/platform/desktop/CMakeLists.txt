pkg_check_modules(sfml REQUIRED IMPORTED_TARGET sfml-graphics sfml-audio)
pkg_check_modules(fonts REQUIRED IMPORTED_TARGET fontconfig freetype2)

stackrun_library(desktop stackrun_platform)
# Xlib defines macros such as Always, which SFML 3 uses as names.
set_source_files_properties(system.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(stackrun_desktop PRIVATE PkgConfig::sfml PkgConfig::fonts)
if(UNIX AND NOT APPLE)
  pkg_check_modules(x11 REQUIRED IMPORTED_TARGET x11)
  target_link_libraries(stackrun_desktop PRIVATE PkgConfig::x11)
endif()
