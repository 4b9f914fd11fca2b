stackrun_library(client_settings stackrun_platform stackrun_modes stackrun_net fmt::fmt tomlplusplus::tomlplusplus)
