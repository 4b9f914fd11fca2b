stackrun_test(store stackrun_store)
