add_library(stackrun_duel STATIC child_process.cpp contender.cpp game.cpp tbp_bot.cpp)
target_link_libraries(stackrun_duel PUBLIC stackrun_bots PRIVATE stackrun_wire nlohmann_json::nlohmann_json)
target_sources(stackrun-sim PRIVATE command.cpp)
target_link_libraries(stackrun-sim PRIVATE stackrun_duel fmt::fmt nlohmann_json::nlohmann_json)
