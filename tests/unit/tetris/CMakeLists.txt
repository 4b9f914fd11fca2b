stackrun_test(tetris stackrun_tetris)
