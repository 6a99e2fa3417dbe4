costprof_library(build
    USES costprof_support costprof_wasm costprof_symbols costprof_diagnose costprof_soroban_spec)
costprof_embed(costprof_build panic_text_rs ${PROJECT_SOURCE_DIR}/bridge/twin/panic_text.rs)
