# Real programs, real windows under Xvfb, and real keys. Each *_test.py is one CTest test.
find_package(Python3 REQUIRED COMPONENTS Interpreter)
file(GLOB scripts CONFIGURE_DEPENDS *_test.py)
foreach(script ${scripts})
  get_filename_component(module ${script} NAME_WE)
  string(REPLACE "_test" "" name e2e_${module})
  add_test(NAME ${name} COMMAND Python3::Interpreter -B -m unittest tests.e2e.${module}
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES TIMEOUT 600 ENVIRONMENT STACKRUN_BIN_DIR=${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
endforeach()
