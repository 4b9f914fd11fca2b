stackrun_test(audio stackrun_audio)
