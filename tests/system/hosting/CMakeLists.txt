stackrun_test(hosting stackrun_session stackrun_store stackrun_process_support)
add_dependencies(test_hosting stackrun-server stackrun-sim)

# Python's protobuf package must match protoc, so take the Python that was installed with it.
find_program(STACKRUN_PROTOC protoc REQUIRED)
cmake_path(GET STACKRUN_PROTOC PARENT_PATH protoc_folder)
target_compile_definitions(test_hosting PRIVATE STACKRUN_PROTOBUF_PYTHON="${protoc_folder}/python3")
