stackrun_library(levels stackrun_modes stackrun_text fmt::fmt nlohmann_json::nlohmann_json
  pugixml::pugixml PkgConfig::zstd ZLIB::ZLIB)

# The shipped maps in the order in which rooms offer them. The first that suits a mode is its default.
set(maps
  first-steps chimneys long-jump high-hopes loose-footing night-shift cold-feet last-light
  playground clearing rink crucible skerries classic)

# Each file becomes an array of bytes, because some compilers limit the length of a string.
list(TRANSFORM maps APPEND .tmx)
foreach(file ${maps} starter/stackrun.tsx)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS maps/${file})
  file(READ maps/${file} hex HEX)
  string(REGEX REPLACE "(..)" "'\\\\x\\1'," bytes "${hex}")
  string(MAKE_C_IDENTIFIER ${file} name)
  string(APPEND arrays "constexpr char ${name}[] = {${bytes}};\n")
  string(APPEND entries "{\"${file}\", {${name}, sizeof ${name}}},\n")
endforeach()
configure_file(embedded.cpp.in embedded.cpp @ONLY)
target_sources(stackrun_levels PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/embedded.cpp)
