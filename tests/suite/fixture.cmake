# Read by CTest once it has listed the tests. They share one target folder.
if(suite_tests_TESTS)
    set_tests_properties(${suite_tests_TESTS} PROPERTIES FIXTURES_REQUIRED suite_project
        RESOURCE_LOCK suite_project)
endif()
