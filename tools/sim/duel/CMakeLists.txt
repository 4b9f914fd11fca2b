stackrun_library(duel stackrun_bots stackrun_wire nlohmann_json::nlohmann_json)
# The macros of <windows.h> must not reach the other files.
set_source_files_properties(subprocess.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
