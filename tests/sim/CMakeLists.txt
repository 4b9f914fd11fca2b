stackrun_program(stackrun-sim CLI11::CLI11 nlohmann_json::nlohmann_json spdlog::spdlog stackrun_modes)
stackrun_add_subdirectories(.)
