if(STACKRUN_CLIENT)
  stackrun_test(audio stackrun_games)
endif()
