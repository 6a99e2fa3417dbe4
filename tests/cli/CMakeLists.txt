costprof_tests(cli USES nlohmann_json::nlohmann_json)
add_dependencies(cli_tests soroban-cost-profiler)
