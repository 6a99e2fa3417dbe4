costprof_tests(diagnose USES costprof_profile)
add_dependencies(diagnose_tests soroban-cost-profiler)
