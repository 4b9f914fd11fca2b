stackrun_program(stackrun-sim stackrun_balance stackrun_sim_clients stackrun_duel stackrun_env stackrun_script stackrun_soak
  stackrun_sim_browser stackrun_sockets CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json spdlog::spdlog)
