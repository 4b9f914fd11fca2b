stackrun_library(rooms stackrun_wire spdlog::spdlog)
