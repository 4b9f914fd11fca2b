stackrun_library(net Boost::headers Threads::Threads)
