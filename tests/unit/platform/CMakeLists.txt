if(STACKRUN_CLIENT)
  stackrun_test(platform stackrun_desktop)
endif()
