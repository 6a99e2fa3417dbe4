file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(benchmarks ${sources})
target_link_libraries(benchmarks PRIVATE costprof_quick_malloc costprof_testing costprof_api
    nlohmann_json::nlohmann_json)
add_dependencies(benchmarks soroban-cost-profiler)

add_executable(engine-peer peers/engine_peer.cpp)
target_link_libraries(engine-peer PRIVATE costprof_icp_state costprof_soroban_fuel)
