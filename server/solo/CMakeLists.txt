stackrun_library(solo stackrun_house_bots stackrun_store)
target_compile_definitions(stackrun_solo PRIVATE STACKRUN_VERSION="${PROJECT_VERSION}")
