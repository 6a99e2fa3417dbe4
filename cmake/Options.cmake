# Compiler and linker settings shared by every target.

option(COSTPROF_WERROR "Treat warnings as errors" OFF)
option(COSTPROF_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(COSTPROF_THREAD_SANITIZER "Build with ThreadSanitizer" OFF)
option(COSTPROF_ALL_PROTOCOLS "Link every protocol's host, not just the default one's" ON)
option(COSTPROF_TESTS "Add the tests, benchmarks and fuzzers, which need GoogleTest" OFF)
set(COSTPROF_HOT_OPTIMISATION -O2 CACHE STRING "For the engine, in a build that is not optimised")

add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wnon-virtual-dtor
    -Wno-missing-field-initializers -Wno-sign-conversion
    -ffunction-sections -fdata-sections -ffp-contract=off)
# The same objects go into the command and into the shared library.
add_compile_options(-fPIC -fvisibility=hidden)
if(CMAKE_CXX_COMPILER_ID MATCHES Clang)
    # Clang 19 warns of a deprecated call inside libstdc++ 12's own std::stable_sort.
    add_compile_options(-Wno-deprecated-declarations)
else()
    # In a unity build GCC takes every source file for a header.
    add_compile_options(-Wno-subobject-linkage)
endif()
if(COSTPROF_WERROR)
    add_compile_options(-Werror)
endif()

if(COSTPROF_SANITIZE)
    add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all
        -fno-omit-frame-pointer -D_GLIBCXX_ASSERTIONS)
    add_link_options(-fsanitize=address,undefined)
endif()

if(COSTPROF_THREAD_SANITIZER)
    add_compile_options(-fsanitize=thread)
    add_link_options(-fsanitize=thread)
endif()

if(APPLE)
    add_link_options(LINKER:-dead_strip)
else()
    add_link_options(LINKER:--gc-sections)
    # The Rust libraries are large, and lld links them several times as fast.
    include(CheckLinkerFlag)
    check_linker_flag(CXX -fuse-ld=lld COSTPROF_HAS_LLD)
    if(COSTPROF_HAS_LLD)
        add_link_options(-fuse-ld=lld)
    endif()
endif()
