costprof_tests(network USES costprof_scenario costprof_soroban_host)
add_dependencies(network_tests soroban-cost-profiler)
target_compile_definitions(network_tests PRIVATE COSTPROF_NETWORK_SAMPLES="${CMAKE_CURRENT_SOURCE_DIR}/samples")
