# docs/simulation.md says how to build and run the fuzzers.
option(STACKRUN_FUZZ "Build the fuzzers, and everything with ASan and UBSan (needs clang)" OFF)

add_subdirectory(targets)

if(NOT STACKRUN_FUZZ)
  stackrun_test(fuzz_seeds stackrun_fuzz_targets)
  # Compiled, though only libFuzzer could run it, so that it cannot rot.
  add_library(fuzz_entry OBJECT libfuzzer/entry.cpp)
  target_compile_definitions(fuzz_entry PRIVATE STACKRUN_FUZZ_TARGET=frame_decoder)
  target_link_libraries(fuzz_entry PRIVATE stackrun_fuzz_targets)
  return()
endif()

set(instrumentation -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all)
target_compile_options(stackrun_settings INTERFACE ${instrumentation})
target_link_options(stackrun_settings INTERFACE ${instrumentation})
target_compile_definitions(stackrun_settings INTERFACE _GLIBCXX_ASSERTIONS)
foreach(target frame_decoder server_session client_session level_loader replay_reader)
  add_executable(fuzz_${target} libfuzzer/entry.cpp)
  target_compile_definitions(fuzz_${target} PRIVATE STACKRUN_FUZZ_TARGET=${target})
  target_link_libraries(fuzz_${target} PRIVATE stackrun_fuzz_targets)
  target_link_options(fuzz_${target} PRIVATE -fsanitize=fuzzer)
endforeach()
