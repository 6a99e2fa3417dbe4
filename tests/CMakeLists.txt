include(GoogleTest)
add_custom_target(all_tests)

# A test's own code runs for less time than optimising it takes.
costprof_precompiled(precompiled_tests OPTIONS -O0 HEADERS <gmock/gmock.h> <gtest/gtest.h>)
target_link_libraries(precompiled_tests PRIVATE GTest::gmock)

file(GLOB folders CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(folder ${folders})
    get_filename_component(folder ${folder} DIRECTORY)
    add_subdirectory(${folder})
endforeach()
