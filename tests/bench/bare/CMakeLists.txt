stackrun_program(bench_bare)
set_target_properties(bench_bare PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
