cmake_minimum_required(VERSION 3.25)
project(soroban-cost-profiler VERSION 0.1.0 LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

include(cmake/Options.cmake)
include(cmake/Rooms.cmake)
include(cmake/Bridge.cmake)

find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(ZLIB REQUIRED)

# A room links only the rooms that docs/architecture.md lets it use.
foreach(room support wasm record engine symbols diagnose profile report scenario soroban icp build cli)
    add_subdirectory(src/${room})
endforeach()

include(cmake/Package.cmake)
add_subdirectory(fuzz EXCLUDE_FROM_ALL)

find_package(GTest)
if(GTest_FOUND)
    enable_testing()
    add_subdirectory(tests)
    add_subdirectory(bench EXCLUDE_FROM_ALL)
endif()
