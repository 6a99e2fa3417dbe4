costprof_tests(symbols USES costprof_engine costprof_profile)
add_dependencies(symbols_tests soroban-cost-profiler)
