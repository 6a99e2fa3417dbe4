costprof_room(profile USES costprof_support nlohmann_json::nlohmann_json)
foreach(room record symbols diagnose)
    if(TARGET costprof_${room})
        target_link_libraries(costprof_profile PUBLIC costprof_${room})
    endif()
endforeach()

# Clang 19 warns of a deprecated call inside libstdc++ 12's own std::stable_sort.
target_compile_options(costprof_profile PRIVATE -Wno-deprecated-declarations)
