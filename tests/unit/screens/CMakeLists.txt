if(STACKRUN_CLIENT)
  stackrun_test(screens stackrun_screens stackrun_virtual)
endif()
