add_library(stackrun_script STATIC platformer_scene.cpp scenario.cpp settings.cpp tetris_scene.cpp text_file.cpp)
target_link_libraries(stackrun_script PUBLIC stackrun_modes
  PRIVATE stackrun_levels nlohmann_json::nlohmann_json tomlplusplus::tomlplusplus)
target_sources(stackrun-sim PRIVATE command.cpp)
target_link_libraries(stackrun-sim PRIVATE stackrun_script)
