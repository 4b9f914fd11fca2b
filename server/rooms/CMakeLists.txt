stackrun_library(rooms stackrun_wire stackrun_net spdlog::spdlog PkgConfig::utf8proc stackrun_bots)
