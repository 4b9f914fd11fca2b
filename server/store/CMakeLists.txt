find_package(SQLiteCpp REQUIRED)
stackrun_library(store stackrun_rooms SQLiteCpp)
