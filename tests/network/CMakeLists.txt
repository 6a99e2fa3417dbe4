costprof_tests(network USES costprof_soroban_host)
add_dependencies(network_tests soroban-cost-profiler)
