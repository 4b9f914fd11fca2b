stackrun_test(durability stackrun_session stackrun_store)
target_sources(test_durability PRIVATE ../hosting/process.cpp)
add_dependencies(test_durability stackrun-server)
