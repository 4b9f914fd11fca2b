# docs/simulation.md says how to build and run the fuzzers.
option(STACKRUN_FUZZ "Build the fuzzers, and everything with ASan and UBSan (needs clang)" OFF)

add_subdirectory(targets)
add_subdirectory(libfuzzer)
if(NOT STACKRUN_FUZZ)
  stackrun_test(fuzz_seeds stackrun_fuzz_targets)
endif()
