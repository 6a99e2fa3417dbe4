add_library(costprof_samples STATIC EXCLUDE_FROM_ALL samples/samples.cpp)
target_include_directories(costprof_samples PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(costprof_samples PUBLIC costprof_profile)

costprof_tests(profile USES costprof_samples)
