#pragma once

#include "build/toolchain.hpp"

namespace costprof::build {

struct Compiled {
    std::filesystem::path file;
    /// Of the profile that Cargo used.
    std::string opt_level;
    bool overflow_checks = true;
};

/// Runs Cargo as `stellar contract build` or `dfx build` does, for a package with at most one
/// `bin`. Uses a separate target folder, so that the project's release build is not overwritten or
/// made stale.
Compiled compile(const Request& request, const Project& project, const Package& package,
                 const Toolchain& toolchain);

/// The same source without optimisation. The profile keeps its meaning: overflow checks and debug
/// assertions stay as they are.
std::filesystem::path compile_twin(const Request& request, const Project& project,
                                   const Package& package, const Toolchain& toolchain);

}  // namespace costprof::build
