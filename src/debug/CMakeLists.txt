costprof_library(debug USES costprof_twin)
