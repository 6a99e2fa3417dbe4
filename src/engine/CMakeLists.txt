costprof_library(engine HOT USES costprof_wasm costprof_record)
