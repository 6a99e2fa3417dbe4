# The Rust libraries in bridge/.

find_package(Threads REQUIRED)
set(COSTPROF_BRIDGE_DIR ${PROJECT_BINARY_DIR}/bridge)
file(GLOB_RECURSE bridge_sources CONFIGURE_DEPENDS bridge/*.rs bridge/*/Cargo.toml bridge/Cargo.*)
list(FILTER bridge_sources EXCLUDE REGEX "/bridge/((shim/)?target|twin)/")

# costprof_cargo(NAME): runs `scripts/build-bridge NAME`, which puts its files in a folder NAME.
function(costprof_cargo name)
    list(TRANSFORM ARGN PREPEND ${COSTPROF_BRIDGE_DIR}/${name}/ OUTPUT_VARIABLE outputs)
    # USES_TERMINAL keeps two Cargo builds from competing for the same cores.
    add_custom_command(OUTPUT ${outputs} DEPENDS ${bridge_sources}
        COMMAND ${PROJECT_SOURCE_DIR}/scripts/build-bridge ${name} ${COSTPROF_BRIDGE_DIR}/${name}
        COMMENT "Building the bridge (${name})" USES_TERMINAL VERBATIM)
    add_custom_target(cargo_${name} DEPENDS ${outputs})
endfunction()

# costprof_rust_library(TARGET NAME): only linking waits for Cargo, since headers are committed.
function(costprof_rust_library target name)
    add_library(${target} STATIC IMPORTED GLOBAL)
    set_target_properties(${target} PROPERTIES
        IMPORTED_LOCATION ${COSTPROF_BRIDGE_DIR}/${name}/lib${target}.a)
    target_include_directories(${target} INTERFACE ${PROJECT_SOURCE_DIR}/bridge/include)
    target_link_libraries(${target} INTERFACE Threads::Threads ${CMAKE_DL_LIBS})
endfunction()

costprof_cargo(base formats.hpp formats.cpp libcostprof_formats.a libcostprof_simulation.a
    libcostprof_hosts.a libcostprof_malloc.a)
costprof_rust_library(costprof_formats base)
costprof_rust_library(costprof_simulation base)
if(COSTPROF_ALL_PROTOCOLS)
    costprof_cargo(all-protocols libcostprof_hosts.a)
    add_dependencies(cargo_all-protocols cargo_base)
    costprof_rust_library(costprof_hosts all-protocols)
else()
    costprof_rust_library(costprof_hosts base)
endif()

# A quicker allocator for a whole program. The sanitizers bring their own.
add_library(costprof_quick_malloc INTERFACE)
if(CMAKE_SYSTEM_NAME STREQUAL Linux AND CMAKE_BUILD_TYPE STREQUAL Release)
    costprof_rust_library(costprof_malloc base)
    target_link_libraries(costprof_quick_malloc INTERFACE costprof_malloc)
    target_compile_definitions(costprof_quick_malloc INTERFACE COSTPROF_MIMALLOC)
    target_link_options(costprof_quick_malloc INTERFACE LINKER:--undefined=mi_malloc)
endif()

add_library(costprof_formats_cxx STATIC EXCLUDE_FROM_ALL ${COSTPROF_BRIDGE_DIR}/base/formats.cpp)
add_dependencies(costprof_formats_cxx cargo_base)
target_compile_options(costprof_formats_cxx PRIVATE -w)
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/bridge/formats.hpp
    CONTENT "#include \"${COSTPROF_BRIDGE_DIR}/base/formats.hpp\"\n")
target_include_directories(costprof_formats_cxx SYSTEM PUBLIC ${PROJECT_BINARY_DIR}/generated)
target_link_libraries(costprof_formats_cxx PUBLIC costprof_formats)
# The Rust half calls back into the generated C++ half.
target_link_libraries(costprof_formats INTERFACE $<LINK_ONLY:costprof_formats_cxx>)
