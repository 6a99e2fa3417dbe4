costprof_rust_library(costprof_dry_run bridge/dry-run ALSO_READS bridge/shim)
target_include_directories(costprof_dry_run INTERFACE ${CMAKE_CURRENT_SOURCE_DIR}/include)
