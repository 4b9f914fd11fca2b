stackrun_library(net Boost::headers Threads::Threads OpenSSL::SSL $<$<PLATFORM_ID:Windows>:iphlpapi>)
