if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  stackrun_library(server_support stackrun_sockets stackrun_wire stackrun_process_support GTest::gmock)
  add_dependencies(stackrun_server_support stackrun-server)
  target_compile_definitions(stackrun_server_support PUBLIC
    STACKRUN_BIN_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}" STACKRUN_PROTOBUF_PYTHON="${STACKRUN_PYTHON}")
endif()
