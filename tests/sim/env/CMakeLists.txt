add_library(stackrun_env STATIC environment.cpp)
target_link_libraries(stackrun_env PUBLIC stackrun_virtual)
target_sources(stackrun-sim PRIVATE command.cpp)
target_link_libraries(stackrun-sim PRIVATE stackrun_env)
