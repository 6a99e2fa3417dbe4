costprof_tests(icp USES costprof_icp)
add_dependencies(icp_tests soroban-cost-profiler)
