stackrun_library(bots stackrun_modes)
