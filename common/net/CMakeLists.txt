stackrun_library(net stackrun_core stackrun_text Boost::headers)
if(NOT EMSCRIPTEN)
  add_subdirectory(sockets)
endif()
