# scripts/fuzz builds these. Other builds list them only for the linter.
function(costprof_fuzzer name)
    add_executable(fuzz_${name} ${name}.cpp)
    target_link_libraries(fuzz_${name} PRIVATE ${ARGN})
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
endfunction()

# A second copy of the engine, with the plain loop, in a namespace of its own.
get_target_property(engine_sources costprof_engine SOURCES)
add_library(plain_engine STATIC ${engine_sources} ../src/soroban/fuel/schedule.cpp engine_run.cpp)
target_compile_definitions(plain_engine PRIVATE COSTPROF_PORTABLE_DISPATCH engine=plain
    soroban_schedule=plain_soroban_schedule)
# It is only compared with, so a short build matters most.
target_compile_options(plain_engine PRIVATE -O0 -fno-sanitize=all)
target_link_libraries(plain_engine PRIVATE costprof_wasm costprof_record)
set_target_properties(plain_engine PROPERTIES EXPORT_COMPILE_COMMANDS OFF)

costprof_fuzzer(baseline costprof_profile)
costprof_fuzzer(debugger costprof_dap)
costprof_fuzzer(decode costprof_wasm)
costprof_fuzzer(engine costprof_soroban_fuel plain_engine)
target_sources(fuzz_engine PRIVATE engine_run.cpp generated_module.cpp)
costprof_fuzzer(management costprof_icp_management)
costprof_fuzzer(profile costprof_report)
costprof_fuzzer(project costprof_project costprof_testing)
costprof_fuzzer(scenario costprof_scenario)
costprof_fuzzer(snapshot costprof_soroban_ledger costprof_testing)
costprof_fuzzer(symbol_map costprof_symbols)
costprof_fuzzer(symbols costprof_symbols)
costprof_fuzzer(test_log costprof_soroban_capture costprof_testing)
costprof_fuzzer(words costprof_profile costprof_soroban_spec)
