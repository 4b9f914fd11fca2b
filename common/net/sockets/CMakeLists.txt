stackrun_library(sockets stackrun_net Threads::Threads OpenSSL::SSL)
if(WIN32)
  target_link_libraries(stackrun_sockets PUBLIC iphlpapi mswsock winmm ws2_32)
endif()
