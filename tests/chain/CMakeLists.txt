costprof_tests(chain USES costprof_chain)
