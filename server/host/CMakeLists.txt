stackrun_library(host stackrun_server_net stackrun_house_bots stackrun_levels stackrun_store
  nlohmann_json::nlohmann_json tomlplusplus::tomlplusplus ${CMAKE_DL_LIBS})
target_compile_definitions(stackrun_host PRIVATE STACKRUN_VERSION="${PROJECT_VERSION}")
