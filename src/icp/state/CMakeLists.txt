costprof_library(icp_state HOT USES costprof_icp_candid costprof_engine costprof_record
    costprof_symbols)
