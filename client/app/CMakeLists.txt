stackrun_program(stackrun stackrun_menu_screens stackrun_desktop stackrun_host CLI11::CLI11 spdlog::spdlog)
