costprof_library(build
    USES costprof_support costprof_wasm costprof_symbols costprof_diagnose costprof_soroban_spec
    costprof_soroban_xdr)
costprof_embed(costprof_build panic_text_rs ${PROJECT_SOURCE_DIR}/bridge/twin/panic_text.rs)
foreach(file mod log state)
    costprof_embed(costprof_build probe_${file}_rs ${PROJECT_SOURCE_DIR}/bridge/probe/${file}.rs)
endforeach()
