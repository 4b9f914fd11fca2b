# Turns a folder into a target: its .cpp files, the project's warnings, and only the links that it names.

add_library(stackrun_settings INTERFACE)
target_include_directories(stackrun_settings INTERFACE ${PROJECT_SOURCE_DIR})
# A switch that misses a case is always an error: it is how the compiler finds what a new game lacks.
if(MSVC)
  target_compile_options(stackrun_settings INTERFACE /W3 /we4062 /utf-8 $<$<BOOL:${STACKRUN_WERROR}>:/WX>)
else()
  target_compile_options(stackrun_settings INTERFACE
    -Wall -Wextra -Wpedantic -Werror=switch -Wno-missing-field-initializers $<$<BOOL:${STACKRUN_WERROR}>:-Werror>)
endif()
if(WIN32)
  target_compile_definitions(stackrun_settings INTERFACE _WIN32_WINNT=0x0A00 NOMINMAX WIN32_LEAN_AND_MEAN)
  target_compile_options(stackrun_settings INTERFACE $<IF:$<BOOL:${MSVC}>,/bigobj,-Wa$<COMMA>-mbig-obj>)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  # g++ 12 reports this falsely inside std::string's operator+ (GCC bug 105329).
  target_compile_options(stackrun_settings INTERFACE -Wno-restrict)
endif()

# stackrun_library(NAME links...) makes the static library stackrun_NAME.
function(stackrun_library name)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_library(stackrun_${name} STATIC ${sources})
  target_link_libraries(stackrun_${name} PUBLIC stackrun_settings ${ARGN})
endfunction()

# stackrun_headers(NAME links...) makes stackrun_NAME of a folder that has only headers.
function(stackrun_headers name)
  file(GLOB headers CONFIGURE_DEPENDS *.hpp)
  add_library(stackrun_${name} INTERFACE ${headers})
  target_link_libraries(stackrun_${name} INTERFACE stackrun_settings ${ARGN})
endfunction()

# stackrun_program(NAME links...) makes the executable NAME.
function(stackrun_program name)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(${name} ${sources})
  target_link_libraries(${name} PRIVATE stackrun_settings ${ARGN})
  target_compile_definitions(${name} PRIVATE STACKRUN_VERSION="${PROJECT_VERSION}")
  if(WIN32)
    target_sources(${name} PRIVATE ${PROJECT_SOURCE_DIR}/packaging/windows.$<IF:$<BOOL:${MSVC}>,manifest,rc>)
  endif()
endfunction()

# stackrun_test(NAME links...) makes the GoogleTest program test_NAME and gives it to CTest.
function(stackrun_test name)
  stackrun_program(test_${name} GTest::gmock_main rapidcheck ${ARGN})
  set_target_properties(test_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
  target_compile_definitions(test_${name} PRIVATE
    STACKRUN_SOURCE_DIR="${PROJECT_SOURCE_DIR}" STACKRUN_BIN_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
  target_compile_options(test_${name} PRIVATE $<$<AND:$<CONFIG:Release>,$<NOT:$<BOOL:${MSVC}>>>:-O1>)
  add_test(NAME ${name} COMMAND test_${name} --gtest_brief=1)
  set_tests_properties(${name} PROPERTIES TIMEOUT 600 ENVIRONMENT "RC_PARAMS=seed=1")
endfunction()

# Gives CTest each NAME_test.py in tests/FOLDER, as FOLDER_NAME with the label FOLDER.
function(stackrun_python_tests folder)
  file(GLOB scripts CONFIGURE_DEPENDS *_test.py)
  foreach(script ${scripts})
    get_filename_component(module ${script} NAME_WE)
    string(REPLACE "_test" "" name ${folder}_${module})
    add_test(NAME ${name} COMMAND ${STACKRUN_PYTHON} -B -m unittest tests.${folder}.${module}
      WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    set_tests_properties(${name} PROPERTIES TIMEOUT 600 LABELS ${folder}
      ENVIRONMENT STACKRUN_BIN_DIR=${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
  endforeach()
endfunction()

# Adds every folder directly below PARENT that has a CMakeLists.txt.
function(stackrun_add_subdirectories parent)
  file(GLOB lists CONFIGURE_DEPENDS ${parent}/*/CMakeLists.txt)
  foreach(list ${lists})
    get_filename_component(folder ${list} DIRECTORY)
    add_subdirectory(${folder})
  endforeach()
endfunction()
