costprof_room(support HOT USES fmt::fmt)
