costprof_tests(host USES costprof_soroban)
