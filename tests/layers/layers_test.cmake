# Checks that the build refuses forbidden includes and links, on a tiny project that uses the real files of cmake/.
# ROOT is the top of the repository, and SCRATCH a folder to make. GENERATOR and COMPILER are those of the build.
cmake_minimum_required(VERSION 3.22)

set(source ${SCRATCH}/source)
set(configure ${CMAKE_COMMAND} -S ${source} -B ${SCRATCH}/build -G ${GENERATOR} -D CMAKE_CXX_COMPILER=${COMPILER})
# One target, not `all`: the check must run whichever is asked for.
set(build ${CMAKE_COMMAND} --build ${SCRATCH}/build --target stackrun_rooms)

# write_folder(FOLDER links...) makes a library of one header and one source file.
function(write_folder folder)
  cmake_path(GET folder FILENAME name)
  list(JOIN ARGN " " links)
  file(WRITE ${source}/${folder}/CMakeLists.txt "stackrun_library(${name} ${links})\n")
  file(WRITE ${source}/${folder}/${name}.hpp "int ${name}();\n")
  file(WRITE ${source}/${folder}/${name}.cpp "#include \"${folder}/${name}.hpp\"\n")
endfunction()

# expect(WHAT ERROR command...) expects the command to succeed if ERROR is empty, and else to fail with that text.
function(expect what error)
  execute_process(COMMAND ${ARGN} RESULT_VARIABLE result OUTPUT_VARIABLE output ERROR_VARIABLE output)
  string(REGEX REPLACE "[ \r\n]+" " " unwrapped "${output}")
  string(FIND "${unwrapped}" "${error}" position)
  if(error STREQUAL "" AND NOT result EQUAL 0)
    message(SEND_ERROR "${what} should have passed:\n${output}")
  elseif(NOT error STREQUAL "" AND (result EQUAL 0 OR position EQUAL -1))
    message(SEND_ERROR "${what} should have failed with \"${error}\":\n${output}")
  endif()
endfunction()

# Builds with `#include HEADER` in server/rooms/FILE.
function(expect_of_include file header error)
  file(READ ${source}/server/rooms/${file} original)
  file(APPEND ${source}/server/rooms/${file} "#include ${header}\n")
  expect("#include ${header} in ${file}" "${error}" ${build})
  file(WRITE ${source}/server/rooms/${file} "${original}")
endfunction()

# Configures with FOLDER linking LINK.
function(expect_of_link folder link error)
  file(READ ${source}/${folder}/CMakeLists.txt original)
  write_folder(${folder} ${link})
  expect("${folder} linking ${link}" "${error}" ${configure})
  file(WRITE ${source}/${folder}/CMakeLists.txt "${original}")
endfunction()

file(REMOVE_RECURSE ${SCRATCH})
file(COPY ${ROOT}/cmake DESTINATION ${source})
file(WRITE ${source}/CMakeLists.txt [[
cmake_minimum_required(VERSION 3.22)
project(tiny LANGUAGES CXX)
include(cmake/targets.cmake)
foreach(top client common server)
  stackrun_add_subdirectories(${top})
endforeach()
include(cmake/layers.cmake)
]])
write_folder(common/core)
write_folder(common/levels)
write_folder(common/wire stackrun_core)
write_folder(server/rooms stackrun_wire)
write_folder(client/app)
write_folder(client/views)
expect("The project as it is" "" ${configure})

expect_of_include(rooms.cpp [["common/wire/wire.hpp"]] "")
expect_of_include(rooms.cpp [["common/core/core.hpp"]] "")
expect_of_include(rooms.cpp <cstddef> "")
# The compiler would find each of these.
expect_of_include(rooms.cpp [["client/views/views.hpp"]] "rooms.cpp includes client/views/views.hpp")
expect_of_include(rooms.hpp [["client/views/views.hpp"]] "rooms.hpp includes client/views/views.hpp")
expect_of_include(rooms.cpp [["common/levels/levels.hpp"]] "rooms.cpp includes common/levels/levels.hpp")
expect_of_include(rooms.cpp [["../../client/views/views.hpp"]] "rooms.cpp includes ../../client/views/views.hpp")
expect_of_include(rooms.cpp <client/views/views.hpp> "rooms.cpp includes client/views/views.hpp")
expect("The project once those includes are gone" "" ${build})

expect_of_link(server/rooms stackrun_views "server/rooms links client/views")
expect_of_link(common/levels stackrun_rooms "common/levels links server/rooms")
expect_of_link(client/views stackrun_rooms "client/views links server/rooms")
expect_of_link(client/app stackrun_rooms "")

file(REMOVE_RECURSE ${SCRATCH})
