stackrun_library(admin stackrun_host)
target_compile_definitions(stackrun_admin PRIVATE STACKRUN_VERSION="${PROJECT_VERSION}")
