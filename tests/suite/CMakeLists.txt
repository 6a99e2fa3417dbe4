costprof_tests(suite USES costprof_profile)
add_dependencies(suite_tests soroban-cost-profiler)

# The first run compiles the SDK, which takes longer than a test may.
add_test(NAME suite.project COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run-test
    $<TARGET_FILE:soroban-cost-profiler> ${CMAKE_CURRENT_SOURCE_DIR}/project
    -o suite.json -o suite.html -o suite.info --save-baseline costs.txt)
set_tests_properties(suite.project PROPERTIES FIXTURES_SETUP suite_project TIMEOUT 1800)
target_compile_definitions(suite_tests PRIVATE COSTPROF_SUITE_OUTPUTS="${CMAKE_CURRENT_BINARY_DIR}")
set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES ${CMAKE_CURRENT_SOURCE_DIR}/fixture.cmake)
