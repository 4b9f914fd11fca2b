stackrun_test(netcode stackrun_soak)
