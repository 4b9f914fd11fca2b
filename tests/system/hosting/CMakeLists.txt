stackrun_test(hosting stackrun_session stackrun_store)
add_dependencies(test_hosting stackrun-server stackrun-sim)
