stackrun_library(platform)
target_link_libraries(stackrun_platform PRIVATE PkgConfig::utf8proc)
