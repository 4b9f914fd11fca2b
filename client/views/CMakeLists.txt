stackrun_library(views stackrun_platform stackrun_audio stackrun_modes stackrun_session fmt::fmt)
stackrun_add_subdirectories(.)
