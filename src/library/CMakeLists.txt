# The public library. It exports only what include/ declares.
add_library(costprof SHARED library.cpp)
target_link_libraries(costprof PRIVATE costprof_api costprof_report)
costprof_use_precompiled(costprof precompiled)
target_include_directories(costprof PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_compile_features(costprof INTERFACE cxx_std_20)
# A minor release may add fields to public structs.
set_target_properties(costprof PROPERTIES VERSION ${PROJECT_VERSION}
    SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR} DEFINE_SYMBOL "")
if(APPLE)
    # The mangled name of the namespace costprof::v1.
    target_link_options(costprof PRIVATE LINKER:-exported_symbol,*8costprof2v1*)
else()
    target_link_options(costprof PRIVATE LINKER:--exclude-libs,ALL)
endif()
