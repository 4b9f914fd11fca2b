if(STACKRUN_CLIENT)
  stackrun_test(widgets stackrun_widgets stackrun_desktop)
endif()
