costprof_library(soroban_host USES costprof_soroban_fuel costprof_soroban_ledger costprof_hosts)
# The hosts call back into the engine, through the shim.
target_link_libraries(costprof_hosts INTERFACE $<LINK_ONLY:costprof_soroban_host>)
target_link_libraries(costprof_simulation INTERFACE $<LINK_ONLY:costprof_soroban_host>)
