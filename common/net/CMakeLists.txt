find_package(OpenSSL 3 REQUIRED)
stackrun_library(net Boost::headers Threads::Threads OpenSSL::SSL $<$<PLATFORM_ID:Windows>:iphlpapi>)
