add_library(bench_frames OBJECT frames.cpp)
target_link_libraries(bench_frames PRIVATE stackrun_sim_clients stackrun_views benchmark::benchmark)
