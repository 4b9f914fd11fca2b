stackrun_test(core stackrun_core)
