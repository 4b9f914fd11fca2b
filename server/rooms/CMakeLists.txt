stackrun_library(rooms stackrun_wire stackrun_net spdlog::spdlog stackrun_bots)
