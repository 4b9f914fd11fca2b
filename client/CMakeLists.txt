# The session has no SFML in it, and the server's bots and the simulator use it too.
add_subdirectory(session)
if(STACKRUN_CLIENT)
  foreach(folder platform audio views widgets settings screens app)
    add_subdirectory(${folder})
  endforeach()
endif()
