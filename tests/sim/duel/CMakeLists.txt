add_library(stackrun_duel STATIC contender.cpp game.cpp subprocess.cpp tbp_bot.cpp)
# The macros of <windows.h> must not reach the other files.
set_source_files_properties(subprocess.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(stackrun_duel PUBLIC stackrun_bots PRIVATE stackrun_wire nlohmann_json::nlohmann_json)
target_sources(stackrun-sim PRIVATE command.cpp)
target_link_libraries(stackrun-sim PRIVATE stackrun_duel fmt::fmt nlohmann_json::nlohmann_json)
