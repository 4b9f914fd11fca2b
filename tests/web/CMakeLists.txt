# Real browsers under Xvfb, against the real server. They need the page, so only `./dev test --web` runs them.
stackrun_python_tests(web)
