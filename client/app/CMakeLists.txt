stackrun_program(stackrun stackrun_screens stackrun_host CLI11::CLI11 spdlog::spdlog)
