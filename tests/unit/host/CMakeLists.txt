stackrun_test(host stackrun_host)
