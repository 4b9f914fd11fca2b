if(STACKRUN_CLIENT)
  stackrun_test(screens stackrun_menu_screens stackrun_desktop stackrun_virtual stackrun_store)
endif()
