if(STACKRUN_CLIENT)
  stackrun_test(views stackrun_games stackrun_desktop stackrun_bots)
endif()
