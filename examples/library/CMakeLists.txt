cmake_minimum_required(VERSION 3.25)
project(flamegraph LANGUAGES CXX)

find_package(costprof CONFIG REQUIRED)
add_executable(flamegraph flamegraph.cpp)
target_link_libraries(flamegraph PRIVATE costprof::costprof)
