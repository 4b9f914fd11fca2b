if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  stackrun_library(process_support stackrun_files_support stackrun_process)
endif()
