if(STACKRUN_CLIENT)
  stackrun_test(views stackrun_views stackrun_bots)
endif()
