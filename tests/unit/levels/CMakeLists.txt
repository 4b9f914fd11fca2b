stackrun_test(levels stackrun_levels)
