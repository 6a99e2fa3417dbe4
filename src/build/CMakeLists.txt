costprof_library(build
    USES costprof_support costprof_wasm costprof_symbols costprof_soroban nlohmann_json::nlohmann_json)
