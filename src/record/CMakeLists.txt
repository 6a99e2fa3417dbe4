costprof_library(record HOT USES costprof_support)
