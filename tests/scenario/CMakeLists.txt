costprof_tests(scenario USES costprof_scenario)
