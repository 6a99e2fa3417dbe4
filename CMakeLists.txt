cmake_minimum_required(VERSION 3.25)
project(soroban-cost-profiler VERSION 0.1.0 LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# We have no C++ modules, and the scan for them needs a program that Clang is often installed without.
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(ZLIB REQUIRED)

include(cmake/Options.cmake)
include(cmake/Libraries.cmake)
include(cmake/Bridge.cmake)

foreach(folder support wasm record engine symbols diagnose profile report scenario chain soroban icp
        twin advice build project api suite debug dap library cli)
    add_subdirectory(src/${folder})
endforeach()

include(cmake/Package.cmake)

if(COSTPROF_TESTS)
    find_package(GTest CONFIG REQUIRED)
    enable_testing()
    add_subdirectory(tests)
    add_subdirectory(bench EXCLUDE_FROM_ALL)
    add_subdirectory(fuzz EXCLUDE_FROM_ALL)
endif()
