# How a folder of src/ or tests/ becomes a target.

# costprof_precompiled(NAME [OPTIONS flag...] [HEADERS header...]): a set of precompiled headers,
# for targets that are compiled with the same options.
function(costprof_precompiled name)
    cmake_parse_arguments(set "" "" "OPTIONS;HEADERS" ${ARGN})
    set(source ${PROJECT_BINARY_DIR}/generated/${name}.cpp)
    file(CONFIGURE OUTPUT ${source} CONTENT "")
    add_library(${name} OBJECT EXCLUDE_FROM_ALL ${source})
    set_target_properties(${name} PROPERTIES UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS OFF
        COSTPROF_OPTIONS "${set_OPTIONS}")
    target_compile_options(${name} PRIVATE ${set_OPTIONS})
    target_link_libraries(${name} PRIVATE costprof_common_headers)
    target_precompile_headers(${name} PRIVATE ${PROJECT_SOURCE_DIR}/cmake/precompiled.hpp
        ${set_HEADERS})
endfunction()

function(costprof_use_precompiled target name)
    get_target_property(options ${name} COSTPROF_OPTIONS)
    target_compile_options(${target} PRIVATE ${options})
    target_precompile_headers(${target} REUSE_FROM ${name})
endfunction()

add_library(costprof_common_headers INTERFACE)
target_include_directories(costprof_common_headers SYSTEM INTERFACE
    $<TARGET_PROPERTY:fmt::fmt,INTERFACE_INCLUDE_DIRECTORIES>)
target_link_libraries(costprof_common_headers INTERFACE nlohmann_json::nlohmann_json)
# src/support/fmt.cpp is quicker to compile, but names internals that newer versions change.
if(fmt_VERSION VERSION_GREATER_EQUAL 11)
    target_compile_definitions(costprof_common_headers INTERFACE FMT_HEADER_ONLY)
endif()

costprof_precompiled(precompiled)
if(CMAKE_BUILD_TYPE STREQUAL Release)
    set(COSTPROF_PRECOMPILED_HOT precompiled)
else()
    set(COSTPROF_PRECOMPILED_HOT precompiled_hot)
    costprof_precompiled(precompiled_hot OPTIONS ${COSTPROF_HOT_OPTIMISATION})
endif()

# costprof_library(NAME [HOT] [USES library...]): the current folder as the library costprof_NAME.
# A HOT library is optimised in every build, since tests run billions of instructions through it.
# scripts/check_layers.py checks that the folder includes only what it USES.
function(costprof_library name)
    cmake_parse_arguments(library "HOT" "" "USES" ${ARGN})
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
    list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
    add_library(costprof_${name} STATIC EXCLUDE_FROM_ALL ${sources})
    target_include_directories(costprof_${name} PUBLIC ${PROJECT_SOURCE_DIR}/src)
    target_link_libraries(costprof_${name} PUBLIC costprof_common_headers ${library_USES})
    if(library_HOT)
        costprof_use_precompiled(costprof_${name} ${COSTPROF_PRECOMPILED_HOT})
    else()
        costprof_use_precompiled(costprof_${name} precompiled)
    endif()
endfunction()

# costprof_embed(TARGET SYMBOL FILE): "embedded/SYMBOL.hpp" gives the file's text as
# costprof::embedded::SYMBOL, a std::string_view.
function(costprof_embed target symbol file)
    get_filename_component(file ${file} ABSOLUTE)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
    file(READ ${file} text)
    configure_file(${PROJECT_SOURCE_DIR}/cmake/embedded.hpp.in
        ${PROJECT_BINARY_DIR}/generated/embedded/${symbol}.hpp @ONLY)
    target_include_directories(${target} SYSTEM PRIVATE ${PROJECT_BINARY_DIR}/generated)
endfunction()

# costprof_tests(NAME [USES library...]): the current folder as the test program NAME_tests.
function(costprof_tests name)
    cmake_parse_arguments(tests "" "" "USES" ${ARGN})
    file(GLOB sources CONFIGURE_DEPENDS *.cpp)
    add_executable(${name}_tests EXCLUDE_FROM_ALL ${sources})
    target_link_libraries(${name}_tests PRIVATE costprof_testing GTest::gmock_main ${tests_USES})
    costprof_use_precompiled(${name}_tests precompiled_tests)
    add_dependencies(all_tests ${name}_tests)
    gtest_discover_tests(${name}_tests DISCOVERY_MODE PRE_TEST TEST_PREFIX ${name}.
        PROPERTIES TIMEOUT 600)
endfunction()
