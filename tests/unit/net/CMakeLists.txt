stackrun_test(net stackrun_net)
