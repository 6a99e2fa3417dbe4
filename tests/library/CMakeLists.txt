costprof_tests(library USES costprof)
add_dependencies(library_tests soroban-cost-profiler)

# scripts/test-installed builds the example against an installed copy. This lists it for the linter.
add_library(library_example OBJECT EXCLUDE_FROM_ALL
    ${PROJECT_SOURCE_DIR}/examples/library/flamegraph.cpp)
target_link_libraries(library_example PRIVATE costprof)
