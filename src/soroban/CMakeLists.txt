add_subdirectory(fuel)
find_package(CURL REQUIRED)
find_path(TOMLPLUSPLUS_INCLUDE_DIR toml++/toml.h REQUIRED)

costprof_library(soroban
    USES costprof_chain costprof_engine costprof_record costprof_scenario costprof_hosts costprof_dry_run
    costprof_formats_cxx nlohmann_json::nlohmann_json)
target_include_directories(costprof_soroban PUBLIC ${PROJECT_SOURCE_DIR})
# libcurl is loaded only when a network is named.
target_include_directories(costprof_soroban SYSTEM PRIVATE ${CURL_INCLUDE_DIRS}
    ${TOMLPLUSPLUS_INCLUDE_DIR})
target_link_libraries(costprof_soroban PRIVATE ${CMAKE_DL_LIBS})
# The hosts call back into the engine, through the shim.
target_link_libraries(costprof_hosts INTERFACE costprof_soroban)
target_link_libraries(costprof_dry_run INTERFACE costprof_soroban)
