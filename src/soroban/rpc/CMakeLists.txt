costprof_library(soroban_rpc USES costprof_soroban_ledger ${CMAKE_DL_LIBS})
# libcurl is loaded only when a network is named, so just its headers are needed.
find_package(CURL REQUIRED)
target_include_directories(costprof_soroban_rpc SYSTEM PRIVATE ${CURL_INCLUDE_DIRS})
