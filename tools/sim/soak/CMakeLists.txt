stackrun_library(soak stackrun_crowd)
