add_subdirectory(micro)
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  add_subdirectory(bare)
endif()
