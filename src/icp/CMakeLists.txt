costprof_library(icp HOT USES costprof_chain costprof_engine costprof_record costprof_scenario costprof_symbols
    costprof_formats_cxx nlohmann_json::nlohmann_json)
