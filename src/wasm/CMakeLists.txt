costprof_room(wasm HOT USES costprof_support ZLIB::ZLIB)
