costprof_tests(icp USES costprof_icp_steps)
add_dependencies(icp_tests soroban-cost-profiler)
