stackrun_library(core Boost::headers PkgConfig::xxhash)
