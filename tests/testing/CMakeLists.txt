file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(costprof_testing STATIC EXCLUDE_FROM_ALL ${sources})
target_include_directories(costprof_testing PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(costprof_testing PUBLIC costprof_wasm GTest::gmock)
costprof_use_precompiled(costprof_testing precompiled_tests)
# The folder of the command that the tests run.
set(folder ${PROJECT_BINARY_DIR})
if(CMAKE_CROSSCOMPILING_EMULATOR)
    set(folder ${CMAKE_CURRENT_BINARY_DIR})
    list(JOIN CMAKE_CROSSCOMPILING_EMULATOR "' '" emulator)
    file(GENERATE OUTPUT soroban-cost-profiler
        CONTENT "#!/bin/sh\nexec '${emulator}' '$<TARGET_FILE:soroban-cost-profiler>' \"$@\"\n"
        FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
endif()
set_source_files_properties(paths.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_DEFINITIONS
    "COSTPROF_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\";COSTPROF_BINARY_DIR=\"${folder}\"")
# Compiled apart, so that only the tests that call it need to link the Soroban libraries.
set_source_files_properties(reference.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
