# What `make install` installs, and `make package` packs.

include(GNUInstallDirs)
set(extras ${PROJECT_BINARY_DIR}/extras)

# Made at install time, so that a plain build does not wait for them.
install(CODE "
    file(MAKE_DIRECTORY \"${extras}\")
    foreach(kind man bash zsh fish)
        execute_process(COMMAND \"$<TARGET_FILE:soroban-cost-profiler>\" generate \${kind}
            OUTPUT_FILE \"${extras}/\${kind}\" COMMAND_ERROR_IS_FATAL ANY)
    endforeach()
    execute_process(COMMAND \"${PROJECT_SOURCE_DIR}/scripts/collect-licences\"
        OUTPUT_FILE \"${extras}/THIRD-PARTY-LICENCES\" COMMAND_ERROR_IS_FATAL ANY)
    file(CREATE_LINK soroban-cost-profiler \"${extras}/stellar-profile\" SYMBOLIC)
")

install(TARGETS soroban-cost-profiler)
install(TARGETS costprof EXPORT costprof INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/costprof TYPE INCLUDE)

set(bundled ${CMAKE_INSTALL_LIBDIR}/${PROJECT_NAME})
set(origin $<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>)
set_target_properties(soroban-cost-profiler PROPERTIES INSTALL_RPATH ${origin}/../${bundled})
set_target_properties(costprof PROPERTIES INSTALL_RPATH ${origin}/${PROJECT_NAME})
install(CODE "
    set(prefix \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}\")
    execute_process(COMMAND \"${PROJECT_SOURCE_DIR}/scripts/bundle-libraries\" \"\${prefix}/${bundled}\"
        \"\${prefix}/${CMAKE_INSTALL_BINDIR}/soroban-cost-profiler\"
        \"\${prefix}/${CMAKE_INSTALL_LIBDIR}/$<TARGET_FILE_NAME:costprof>\" COMMAND_ERROR_IS_FATAL ANY)
")

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/costprof)
install(EXPORT costprof NAMESPACE costprof:: FILE costprofConfig.cmake DESTINATION ${package_folder})
include(CMakePackageConfigHelpers)
write_basic_package_version_file(costprofConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/costprofConfigVersion.cmake DESTINATION ${package_folder})

# The Stellar CLI runs `stellar-NAME` for `stellar NAME`.
install(FILES ${extras}/stellar-profile TYPE BIN)
foreach(name soroban-cost-profiler stellar-profile)
    install(FILES ${extras}/man DESTINATION ${CMAKE_INSTALL_MANDIR}/man1 RENAME ${name}.1)
    install(FILES ${extras}/bash DESTINATION share/bash-completion/completions RENAME ${name})
    install(FILES ${extras}/fish DESTINATION share/fish/vendor_completions.d RENAME ${name}.fish)
endforeach()
foreach(folder site-functions vendor-completions)
    install(FILES ${extras}/zsh DESTINATION share/zsh/${folder} RENAME _soroban-cost-profiler)
endforeach()
install(FILES README.md LICENSE ${extras}/THIRD-PARTY-LICENCES TYPE DOC)
install(DIRECTORY docs TYPE DOC)

set(CPACK_GENERATOR TGZ)
find_program(COSTPROF_DPKG dpkg)
if(COSTPROF_DPKG AND NOT APPLE)
    list(APPEND CPACK_GENERATOR DEB)
endif()
string(TOLOWER ${PROJECT_NAME}-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}
    CPACK_PACKAGE_FILE_NAME)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Profiler and trap debugger for WebAssembly smart contracts")
set(CPACK_PACKAGE_DESCRIPTION "Runs a Soroban contract or an Internet Computer canister, and shows
where every unit of its cost went, by contract, function and source line.")
set(CPACK_PACKAGE_CONTACT "The soroban-cost-profiler project")
set(CPACK_PACKAGE_CHECKSUM SHA256)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# libcurl is loaded only when a run needs the network. `test` and `build` run Rust, which is installed
# with curl and links with gcc.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libcurl4 | libcurl4t64, ca-certificates, curl, gcc, libc6-dev")
include(CPack)
