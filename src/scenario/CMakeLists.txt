find_path(TOMLPLUSPLUS_INCLUDE_DIR toml++/toml.h REQUIRED)
costprof_library(scenario USES costprof_support nlohmann_json::nlohmann_json)
target_include_directories(costprof_scenario SYSTEM PRIVATE ${TOMLPLUSPLUS_INCLUDE_DIR})
