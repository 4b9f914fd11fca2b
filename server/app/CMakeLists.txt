stackrun_program(stackrun-server stackrun_admin CLI11::CLI11)
