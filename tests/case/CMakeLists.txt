costprof_tests(case USES costprof_soroban_host)
