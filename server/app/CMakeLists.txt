stackrun_program(stackrun-server stackrun_host CLI11::CLI11)
