costprof_library(report USES costprof_profile ZLIB::ZLIB)

find_path(PROTOZERO_INCLUDE_DIR protozero/pbf_writer.hpp REQUIRED)
target_include_directories(costprof_report SYSTEM PRIVATE ${PROTOZERO_INCLUDE_DIR})

file(GLOB assets CONFIGURE_DEPENDS viewer/*.js viewer/*.css)
foreach(asset ${assets})
    get_filename_component(name ${asset} NAME)
    string(MAKE_C_IDENTIFIER ${name} symbol)
    costprof_embed(costprof_report ${symbol} ${asset})
endforeach()
