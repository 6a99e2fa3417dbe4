costprof_rust_library(costprof_hosts bridge/hosts ALSO_READS bridge/shim)
