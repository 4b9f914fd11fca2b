stackrun_library(process)

# The macros of <windows.h> must not reach the other files.
set_source_files_properties(shell_command_windows.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
