if(STACKRUN_CLIENT)
  stackrun_test(settings stackrun_client_settings)
endif()
