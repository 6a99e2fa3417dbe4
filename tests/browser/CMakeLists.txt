# The scripts are the same under the sanitizers, so they are tested once.
if(NOT COSTPROF_SANITIZE)
    add_executable(write_samples EXCLUDE_FROM_ALL write_samples.cpp)
    target_link_libraries(write_samples PRIVATE costprof_report costprof_samples)
    add_dependencies(all_tests write_samples soroban-cost-profiler)
    foreach(browser chromium firefox)
        add_test(NAME browser.${browser}
            COMMAND node --test ${CMAKE_CURRENT_SOURCE_DIR}/viewers.test.js)
        # The suite's report is the one that tests/suite writes.
        set_tests_properties(browser.${browser} PROPERTIES TIMEOUT 600
            FIXTURES_REQUIRED suite_project
            ENVIRONMENT "TEST_BROWSER=${browser};BUILD_FOLDER=${PROJECT_BINARY_DIR}")
    endforeach()
endif()
