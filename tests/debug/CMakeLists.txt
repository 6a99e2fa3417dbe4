costprof_tests(debug USES costprof_dap)
add_dependencies(debug_tests soroban-cost-profiler)

set(profiler $<TARGET_FILE:soroban-cost-profiler>)
add_test(NAME debug.canister COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/build-canister ${profiler}
    ${CMAKE_CURRENT_BINARY_DIR}/canister)
add_test(NAME debug.extension COMMAND ${PROJECT_SOURCE_DIR}/scripts/build-extension
    ${CMAKE_CURRENT_BINARY_DIR}/vscode)
set_tests_properties(debug.canister debug.extension PROPERTIES FIXTURES_SETUP debug_inputs)

file(GLOB scripts CONFIGURE_DEPENDS *.test.js)
foreach(script ${scripts})
    get_filename_component(name ${script} NAME_WE)
    add_test(NAME debug.client.${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run-script ${profiler} ${script})
    set_tests_properties(debug.client.${name} PROPERTIES TIMEOUT 600
        FIXTURES_REQUIRED "twin_contracts;debug_inputs")
endforeach()
set_tests_properties(debug.client.project PROPERTIES RESOURCE_LOCK suite_project
    FIXTURES_REQUIRED "suite_project;debug_inputs")
