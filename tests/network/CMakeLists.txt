costprof_tests(network USES costprof_soroban)
add_dependencies(network_tests soroban-cost-profiler)
