if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  stackrun_library(server_support stackrun_sockets stackrun_wire stackrun_process_support GTest::gmock)
  add_dependencies(stackrun_server_support stackrun-server)

  # Python's protobuf package must match protoc, so take the Python that was installed with it.
  find_program(STACKRUN_PROTOC protoc REQUIRED)
  cmake_path(GET STACKRUN_PROTOC PARENT_PATH protoc_folder)
  target_compile_definitions(stackrun_server_support PUBLIC
    STACKRUN_BIN_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}" STACKRUN_PROTOBUF_PYTHON="${protoc_folder}/python3")
endif()
