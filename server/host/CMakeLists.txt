stackrun_library(host stackrun_server_net stackrun_house_bots stackrun_levels)
target_compile_definitions(stackrun_host PRIVATE STACKRUN_VERSION="${PROJECT_VERSION}")
