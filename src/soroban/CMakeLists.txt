find_package(CURL REQUIRED)
find_path(TOMLPLUSPLUS_INCLUDE_DIR toml++/toml.h REQUIRED)

costprof_room(soroban
    USES costprof_support costprof_record costprof_formats_cxx nlohmann_json::nlohmann_json)
target_include_directories(costprof_soroban PUBLIC ${PROJECT_SOURCE_DIR})
# libcurl is loaded only when a network is named.
target_include_directories(costprof_soroban SYSTEM PRIVATE ${CURL_INCLUDE_DIRS}
    ${TOMLPLUSPLUS_INCLUDE_DIR})
target_link_libraries(costprof_soroban PRIVATE ${CMAKE_DL_LIBS})
foreach(library wasm engine scenario hosts dry_run)
    if(TARGET costprof_${library})
        target_link_libraries(costprof_soroban PUBLIC costprof_${library})
    endif()
endforeach()
# The hosts call back into the engine, through the shim.
foreach(library hosts dry_run)
    if(TARGET costprof_${library})
        target_link_libraries(costprof_${library} INTERFACE costprof_soroban)
    endif()
endforeach()
