costprof_room(engine HOT USES costprof_wasm costprof_record)
