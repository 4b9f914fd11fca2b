if(STACKRUN_CLIENT)
  stackrun_test(settings stackrun_client_settings stackrun_sockets stackrun_files_support)
endif()
