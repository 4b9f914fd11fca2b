file(GLOB definitions CONFIGURE_DEPENDS *.proto)
foreach(definition ${definitions})
  get_filename_component(name ${definition} NAME_WE)
  list(APPEND generated ${CMAKE_CURRENT_BINARY_DIR}/${name}.pb.cc ${CMAKE_CURRENT_BINARY_DIR}/${name}.pb.h)
endforeach()
if(EMSCRIPTEN)
  set(generator_options lite:)
endif()
add_custom_command(OUTPUT ${generated} DEPENDS ${definitions}
  COMMAND protobuf::protoc -I ${CMAKE_CURRENT_SOURCE_DIR} --cpp_out ${generator_options}${CMAKE_CURRENT_BINARY_DIR}
    ${definitions})

add_library(stackrun_proto STATIC ${generated})
set_target_properties(stackrun_proto PROPERTIES UNITY_BUILD OFF)
target_include_directories(stackrun_proto SYSTEM PUBLIC ${PROJECT_BINARY_DIR} ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(stackrun_proto PUBLIC protobuf::libprotobuf)
