costprof_tests(spec USES costprof_engine nlohmann_json::nlohmann_json)
