stackrun_test(text stackrun_text)
