costprof_library(engine HOT USES costprof_wasm costprof_record)

# These are slow to compile. Outside the unity build they compile in parallel, and rarely again.
file(GLOB pair_tables CONFIGURE_DEPENDS handlers/pair_tables/*.cpp)
set_source_files_properties(${pair_tables} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
