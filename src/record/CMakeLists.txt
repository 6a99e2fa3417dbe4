costprof_room(record HOT USES costprof_support)
