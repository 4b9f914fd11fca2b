# Run by the build: fails on each include from a folder that the including folder does not link.
# ROOT is the top of the repository. LINKS is a script that sets `sources`, and `linked_by_FOLDER` for each folder.
cmake_minimum_required(VERSION 3.22)
include(${LINKS})

set(project_include "^[ \t]*#[ \t]*include[ \t]*(\"|<(\\./)?(client|common|proto|server|tests|tools)/)")
foreach(source ${sources})
  file(RELATIVE_PATH name ${ROOT} ${source})
  cmake_path(GET name PARENT_PATH folder)
  file(STRINGS ${source} lines REGEX "${project_include}")
  foreach(line ${lines})
    string(REGEX REPLACE "^[^\"<]*[\"<]([^\">]*).*" "\\1" header "${line}")
    cmake_path(GET header PARENT_PATH header_folder)
    if(NOT header_folder IN_LIST linked_by_${folder})
      message(SEND_ERROR "${name} includes ${header}, from a folder that ${folder} does not link. "
        "Paths count from the top of the repository.")
    endif()
  endforeach()
endforeach()
