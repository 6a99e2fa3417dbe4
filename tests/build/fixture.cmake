# Read by CTest once it has listed the tests.
list(FILTER build_tests_TESTS INCLUDE REGEX BuiltExamples)
if(build_tests_TESTS)
    set_tests_properties(${build_tests_TESTS} PROPERTIES FIXTURES_REQUIRED built_examples)
endif()
