costprof_tests(support)
