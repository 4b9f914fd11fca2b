stackrun_program(stackrun-sim CLI11::CLI11)
stackrun_add_subdirectories(.)
