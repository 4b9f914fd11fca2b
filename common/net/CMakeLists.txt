stackrun_library(net stackrun_core Boost::headers Threads::Threads OpenSSL::SSL $<$<PLATFORM_ID:Windows>:iphlpapi>)
