# Real programs, real windows under Xvfb, and real keys.
stackrun_python_tests(e2e)
