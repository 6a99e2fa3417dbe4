# macOS, with the compiler and the libraries' headers that scripts/compile-macos installs.

set(CMAKE_SYSTEM_NAME Darwin)
set(CMAKE_SYSTEM_PROCESSOR $ENV{COSTPROF_MACOS_PROCESSOR})
set(CMAKE_CXX_COMPILER $ENV{COSTPROF_MACOS_ROOT}/bin/zig c++ -target ${CMAKE_SYSTEM_PROCESSOR}-macos.14.0)
# Without optimisation, Zig turns on a sanitizer and debug information.
set(CMAKE_CXX_FLAGS_INIT "-fno-sanitize=all -g0")
# Nothing is linked or installed.
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
set(CMAKE_CXX_LINKER_LAUNCHER true)
set(CMAKE_INSTALL_NAME_TOOL false)
set(CMAKE_INSTALL_LIBDIR lib)
set(CMAKE_PREFIX_PATH $ENV{COSTPROF_MACOS_ROOT})
set(CMAKE_FIND_USE_CMAKE_SYSTEM_PATH OFF)
