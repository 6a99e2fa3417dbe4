#pragma once

#include "build/toolchain.hpp"

namespace costprof::build {

/// Runs Cargo as `stellar contract build` or `dfx build` does, and returns the module's path. It
/// works in a target folder of its own, so the project's release build is neither replaced by one
/// with debug information nor made stale.
std::filesystem::path compile(const Request& request, const Project& project,
                              const Package& package, const Toolchain& toolchain);

}  // namespace costprof::build
