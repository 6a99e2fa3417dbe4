# Read by CTest once it has listed the tests.
if(twin_tests_TESTS)
    set_tests_properties(${twin_tests_TESTS} PROPERTIES FIXTURES_REQUIRED twin_contracts)
endif()
