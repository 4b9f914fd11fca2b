stackrun_program(stackrun stackrun_program stackrun_desktop stackrun_host CLI11::CLI11 spdlog::spdlog)
