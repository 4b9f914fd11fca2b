stackrun_add_subdirectories(.)
