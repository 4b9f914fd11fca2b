if(TARGET stackrun_server_support)
  stackrun_test(released_server stackrun_released_copy stackrun_server_support stackrun_sim_clients
    nlohmann_json::nlohmann_json)
endif()
