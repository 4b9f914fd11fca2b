add_library(stackrun_balance STATIC rounds.cpp)
target_link_libraries(stackrun_balance PUBLIC stackrun_bots)
target_sources(stackrun-sim PRIVATE command.cpp)
target_link_libraries(stackrun-sim PRIVATE stackrun_balance)
