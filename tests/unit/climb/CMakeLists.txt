stackrun_test(climb stackrun_balance)
