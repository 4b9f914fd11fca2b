stackrun_library(net stackrun_core stackrun_text Boost::headers Threads::Threads OpenSSL::SSL)
if(WIN32)
  target_link_libraries(stackrun_net PUBLIC iphlpapi mswsock winmm ws2_32)
endif()
