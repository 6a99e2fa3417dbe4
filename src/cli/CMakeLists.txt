find_package(CLI11 REQUIRED)
costprof_library(cli USES costprof_api costprof_build costprof_dap costprof_project costprof_report
    costprof_soroban_replay costprof_suite CLI11::CLI11)
set_source_files_properties(command_line.cpp PROPERTIES
    SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON COMPILE_OPTIONS $<$<CONFIG:Release>:-O1>)
target_compile_definitions(costprof_cli PRIVATE COSTPROF_VERSION="${PROJECT_VERSION}")

add_executable(soroban-cost-profiler main.cpp)
target_link_libraries(soroban-cost-profiler PRIVATE costprof_quick_malloc costprof_cli)
set_target_properties(soroban-cost-profiler PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
