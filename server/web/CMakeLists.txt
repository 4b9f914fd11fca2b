stackrun_library(web stackrun_rooms stackrun_sockets PkgConfig::xxhash)
