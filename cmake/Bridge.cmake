# The Rust libraries. Each is a workspace of its own, built by its own Cargo command, because Cargo
# merges features across a build and the dry run's feature changes what the host charges.

find_package(Threads REQUIRED)
set(COSTPROF_BRIDGE_DIR ${PROJECT_BINARY_DIR}/bridge)

# costprof_rust_library(TARGET WORKSPACE [ALSO_READS dir...] [ALSO_MAKES file...])
# The crate's library is named as the target.
function(costprof_rust_library target workspace)
    cmake_parse_arguments(rust "" "" "ALSO_READS;ALSO_MAKES" ${ARGN})
    set(patterns ${workspace} ${rust_ALSO_READS})
    list(TRANSFORM patterns REPLACE "(.+)" "${PROJECT_SOURCE_DIR}/\\1/*")
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
    list(FILTER sources EXCLUDE REGEX "/${workspace}/target/")

    set(artifacts release/lib${target}.a ${rust_ALSO_MAKES})
    list(TRANSFORM artifacts REPLACE ".*/" "${COSTPROF_BRIDGE_DIR}/" OUTPUT_VARIABLE outputs)
    list(JOIN artifacts " " artifacts)
    list(JOIN rust_ALSO_READS " " also_reads)
    # The pool keeps two Cargo builds from competing for the same cores.
    add_custom_command(OUTPUT ${outputs} DEPENDS ${sources}
        COMMAND ${PROJECT_SOURCE_DIR}/scripts/cargo-build ${workspace} ${COSTPROF_BRIDGE_DIR}
            "${artifacts}" "${also_reads} "
        COMMENT "Building ${workspace}" USES_TERMINAL VERBATIM)
    add_custom_target(${target}_cargo DEPENDS ${outputs})

    add_library(${target} STATIC IMPORTED GLOBAL)
    set_target_properties(${target} PROPERTIES IMPORTED_LOCATION ${COSTPROF_BRIDGE_DIR}/lib${target}.a)
    target_link_libraries(${target} INTERFACE Threads::Threads ${CMAKE_DL_LIBS})
    add_dependencies(${target} ${target}_cargo)
endfunction()

costprof_rust_library(costprof_formats bridge/formats ALSO_MAKES cxx/formats.hpp cxx/formats.cpp)
add_library(costprof_formats_cxx STATIC ${COSTPROF_BRIDGE_DIR}/formats.cpp)
target_compile_options(costprof_formats_cxx PRIVATE -w)
target_include_directories(costprof_formats_cxx SYSTEM PUBLIC ${PROJECT_BINARY_DIR})
target_link_libraries(costprof_formats_cxx PUBLIC costprof_formats)
# The Rust half calls back into the generated C++ half.
target_link_libraries(costprof_formats INTERFACE costprof_formats_cxx)

costprof_rust_library(costprof_hosts bridge/hosts ALSO_READS bridge/shim)
costprof_rust_library(costprof_dry_run bridge/dry-run ALSO_READS bridge/shim)
target_include_directories(costprof_dry_run INTERFACE ${PROJECT_SOURCE_DIR}/bridge/dry-run/include)
