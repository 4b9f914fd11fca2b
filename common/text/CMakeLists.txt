stackrun_library(text Boost::headers PkgConfig::utf8proc)
