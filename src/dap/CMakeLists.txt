costprof_library(dap USES costprof_debug)
