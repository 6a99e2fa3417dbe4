file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(costprof_testing STATIC EXCLUDE_FROM_ALL ${sources})
target_include_directories(costprof_testing PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(costprof_testing PUBLIC costprof_wasm GTest::gmock)
costprof_use_precompiled(costprof_testing precompiled_tests)
set_source_files_properties(paths.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_DEFINITIONS
    "COSTPROF_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\";COSTPROF_BINARY_DIR=\"${PROJECT_BINARY_DIR}\"")
# Compiled apart, so that only the tests that call it need to link the Soroban libraries.
set_source_files_properties(reference.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
