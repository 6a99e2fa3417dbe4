costprof_tests(wasm USES costprof_wasm)
