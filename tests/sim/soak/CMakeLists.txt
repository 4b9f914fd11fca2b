add_library(stackrun_soak STATIC locate.cpp plant.cpp soak.cpp)
target_link_libraries(stackrun_soak PUBLIC stackrun_crowd)
target_sources(stackrun-sim PRIVATE command.cpp)
target_link_libraries(stackrun-sim PRIVATE stackrun_soak)
