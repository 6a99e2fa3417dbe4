# costprof_room(NAME [HOT] [USES library...]): the current folder as the library costprof_NAME.
# A HOT room is optimised in every build, since tests run billions of instructions through it.
function(costprof_room name)
    cmake_parse_arguments(room "HOT" "" "USES" ${ARGN})
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
    list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
    add_library(costprof_${name} STATIC ${sources})
    target_include_directories(costprof_${name} PUBLIC ${PROJECT_SOURCE_DIR}/src)
    target_link_libraries(costprof_${name} PUBLIC ${room_USES})
    if(room_HOT)
        target_compile_options(costprof_${name} PRIVATE -O2)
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
    # A test's own code runs for less time than optimising it takes.
    target_compile_options(${name}_tests PRIVATE -O0)
    add_dependencies(all_tests ${name}_tests)
    gtest_discover_tests(${name}_tests DISCOVERY_MODE PRE_TEST TEST_PREFIX ${name}.
        PROPERTIES TIMEOUT 600)
endfunction()
