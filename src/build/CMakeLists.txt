costprof_library(build
    USES costprof_support costprof_wasm costprof_symbols costprof_soroban_spec)
