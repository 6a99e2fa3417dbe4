costprof_library(wasm HOT USES costprof_support ZLIB::ZLIB)
