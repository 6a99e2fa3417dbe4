# scripts/fuzz builds these, with the `fuzz` preset. Other builds list them only for the linter.
function(costprof_fuzzer name)
    add_executable(fuzz_${name} ${name}.cpp)
    target_link_libraries(fuzz_${name} PRIVATE ${ARGN})
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
endfunction()

costprof_fuzzer(decode costprof_wasm)
costprof_fuzzer(engine costprof_soroban_fuel)
costprof_fuzzer(profile costprof_report)
costprof_fuzzer(scenario costprof_scenario)
costprof_fuzzer(symbol_map costprof_symbols)
