costprof_tests(twin USES costprof_profile costprof_soroban_host)
add_dependencies(twin_tests soroban-cost-profiler)

set(twin_contracts ${CMAKE_CURRENT_BINARY_DIR}/contracts)
target_compile_definitions(twin_tests PRIVATE COSTPROF_TWIN_CONTRACTS="${twin_contracts}")
add_test(NAME twin.contracts COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/build-contracts
    $<TARGET_FILE:soroban-cost-profiler> ${twin_contracts})
set_tests_properties(twin.contracts PROPERTIES FIXTURES_SETUP twin_contracts TIMEOUT 1200)
set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES ${CMAKE_CURRENT_SOURCE_DIR}/fixture.cmake)
