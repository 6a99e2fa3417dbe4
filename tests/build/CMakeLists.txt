costprof_tests(build USES costprof_build costprof_profile)
add_dependencies(build_tests soroban-cost-profiler)

# The examples are built once. Sanitizer builds skip them, since Cargo would give the same modules.
if(NOT COSTPROF_SANITIZE)
    set(built_examples ${CMAKE_CURRENT_BINARY_DIR}/examples)
    target_compile_definitions(build_tests PRIVATE COSTPROF_BUILT_EXAMPLES="${built_examples}")
    add_test(NAME build.examples COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/build-examples
        $<TARGET_FILE:soroban-cost-profiler> ${built_examples})
    set_tests_properties(build.examples PROPERTIES FIXTURES_SETUP built_examples TIMEOUT 1200)
    set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES ${CMAKE_CURRENT_SOURCE_DIR}/fixture.cmake)
endif()
