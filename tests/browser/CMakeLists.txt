# The scripts are the same under the sanitizers, so they are tested once.
if(NOT COSTPROF_SANITIZE)
    add_executable(write_samples EXCLUDE_FROM_ALL write_samples.cpp)
    target_link_libraries(write_samples PRIVATE costprof_report costprof_samples)
    add_dependencies(all_tests write_samples)
    add_test(NAME browser COMMAND node --test ${CMAKE_CURRENT_SOURCE_DIR}/viewers.test.js)
    set_tests_properties(browser PROPERTIES TIMEOUT 600
        ENVIRONMENT WRITE_SAMPLES=$<TARGET_FILE:write_samples>)
endif()
