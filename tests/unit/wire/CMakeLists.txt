stackrun_test(wire stackrun_crowd)
